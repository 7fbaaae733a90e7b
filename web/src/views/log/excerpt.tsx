import { type ComponentChildren, Fragment } from 'preact';
import type { LogSummary } from '../../api/types.ts';
import { Facts, Tag } from '../../parts/text.tsx';
import { duration, plural, someOf } from '../../wording.ts';

/** Laying out a line of a megabyte would stall the page. */
const longestLine = 4000;

interface LineProps {
  line: number;
  text?: string;
  href?: string;
  mark?: 'headline' | 'explaining';
  current?: boolean;
}

export function Line({ line, text = '', href, mark, current }: LineProps) {
  return (
    <div class="line" data-mark={mark} aria-current={current || undefined}>
      <a class="line-number" href={href} tabIndex={href ? -1 : undefined}>
        {line}
      </a>
      <span>
        {text.slice(0, longestLine)}
        {text.length > longestLine && <i> … {plural(text.length - longestLine, 'more character')}</i>}
      </span>
    </div>
  );
}

export function Diagnosis({ log, children }: { log: LogSummary; children?: ComponentChildren }) {
  return (
    <div class="diagnosis">
      {log.headline && <code class="strong">{log.headline}</code>}
      <Facts>
        {log.category && <Tag>{log.category}</Tag>}
        {log.step && `in ${log.step}`}
        {!!log.silent_seconds && `silent for the last ${duration(log.silent_seconds)}`}
        {!!log.tests?.length && `failing: ${someOf(log.tests, 3)}`}
        {!!log.locations?.length && `at ${someOf(log.locations, 2)}`}
        {children}
      </Facts>
    </div>
  );
}

/** The lines that explain a failure, with the routine between them folded. */
export function Excerpt({ log, linkOf }: { log: LogSummary; linkOf?: (line: number) => string }) {
  const lines = log.excerpt ?? [];
  const fold = (after: number, before: number) =>
    before - after > 1 && (
      <a class="fold" href={linkOf?.(before > log.lines ? after + 1 : before - 1)}>
        ⋯ {plural(before - after - 1, 'line')} folded
      </a>
    );
  return (
    <div class="log excerpt">
      {lines.map(({ line, text }, index) => (
        <Fragment key={line}>
          {fold(lines[index - 1]?.line ?? 0, line)}
          <Line
            line={line}
            text={text}
            href={linkOf?.(line)}
            mark={line === log.headline_line ? 'headline' : undefined}
          />
        </Fragment>
      ))}
      {fold(lines.at(-1)?.line ?? 0, log.lines + 1)}
    </div>
  );
}
