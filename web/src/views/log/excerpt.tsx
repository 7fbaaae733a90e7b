import { type ComponentChildren, Fragment } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LogSummary } from '../../api/types.ts';
import { Facts, Tag } from '../../parts/text.tsx';
import { duration, plural, someOf, splitStamp } from '../../wording.ts';

/** Laying out a line of a megabyte would stall the page. */
const longestLine = 4000;
/** A shorter gap is mostly a blank line, and the line numbers show it. */
const shortestFold = 3;

interface LineProps {
  line: number;
  text?: string;
  href?: string;
  mark?: 'headline' | 'explaining';
  current?: boolean;
}

export function Line({ line, text: stamped = '', href, mark, current }: LineProps) {
  const { time, text } = splitStamp(stamped);
  return (
    <div class="line" data-mark={mark} aria-current={current || undefined}>
      <a class="line-number" href={href} tabIndex={href ? -1 : undefined}>
        {line}
      </a>
      {time && <span class="line-time minor">{time}</span>}
      <span>
        {text.slice(0, longestLine)}
        {text.length > longestLine && <i> … {plural(text.length - longestLine, 'more character')}</i>}
      </span>
    </div>
  );
}

export function Diagnosis({ log, children }: { log: LogSummary; children?: ComponentChildren }) {
  const places = log.locations?.map(({ file, line }) => `${file}:${line}`) ?? [];
  return (
    <div class="diagnosis">
      {log.headline && <code class="strong">{log.headline}</code>}
      <Facts>
        {log.category && <Tag>{log.category}</Tag>}
        {log.step && `in ${log.step}`}
        {!!log.silent_seconds && `silent for the last ${duration(log.silent_seconds)}`}
        {!!log.tests?.length && `failing: ${someOf(log.tests, 3)}`}
        {places.length > 0 && `at ${someOf(places, 2)}`}
        {children}
      </Facts>
    </div>
  );
}

/** The lines that explain a failure, with the routine between them folded. */
export function Excerpt({ log, linkOf }: { log: LogSummary; linkOf?: (line: number) => string }) {
  const lines = log.excerpt ?? [];
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current!;
    const headline = element.querySelector<HTMLElement>('[data-mark]');
    element.scrollTop = headline ? headline.offsetTop - element.clientHeight / 3 : element.scrollHeight;
  }, [log.headline_line]);
  const fold = (after: number, before: number) =>
    before - after > shortestFold && (
      <a class="fold" href={linkOf?.(before > log.lines ? after + 1 : before - 1)}>
        ⋯ {plural(before - after - 1, 'line')} folded
      </a>
    );
  return (
    <div ref={scroller} class="log excerpt" role="group" aria-label="The explaining lines" tabIndex={0}>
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
