// Small pieces of running text.
import type { ComponentChildren } from 'preact';
import { webUrl } from '../state/address.ts';
import { linkTo, useRepositoryFilter } from '../state/navigation.ts';
import { ago, count, none, shortSha } from '../wording.ts';

export function Ago({ time }: { time: string | null }) {
  if (!time) return <span class="muted">{none}</span>;
  return (
    <time dateTime={time} title={new Date(time).toString()}>
      {ago(Date.parse(time), Date.now())}
    </time>
  );
}

export function CommitLink({ commit, repository }: { commit: string | null | undefined; repository?: string }) {
  const within = useRepositoryFilter();
  if (!commit) return <span class="muted">No commit</span>;
  return (
    <a class="sha" href={linkTo(`commits/${commit}`, within(repository))}>
      {shortSha(commit)}
    </a>
  );
}

export function ForgeLink({ url, children }: { url: string | null; children: ComponentChildren }) {
  const href = webUrl(url);
  if (!href) return null;
  return (
    <a class="outward" href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** A number that opens what it counts. */
export function Count({ value, href }: { value: number; href?: string }) {
  if (value === 0) return <span class="muted">0</span>;
  return href ? <a href={href}>{count(value)}</a> : <>{count(value)}</>;
}

/** One line, cut short where it does not fit. */
export function Clipped({ text, href }: { text: string; href?: string }) {
  const Element = href ? 'a' : 'span';
  return (
    <Element class="clipped" href={href} title={text}>
      {text}
    </Element>
  );
}

/** A sentence from the API, which puts commands between backticks. */
export function Sentence({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

export function Tag({ tone = 'quiet', children }: { tone?: string; children: ComponentChildren }) {
  return <span class={`tag ${tone}`}>{children}</span>;
}

/** Short facts in a row, with dots between. Absent ones are left out. */
export function Facts({ children }: { children: ComponentChildren[] }) {
  return (
    <div class="facts">
      {children
        .flat()
        .filter(Boolean)
        .map((fact, index) => (
          <span key={index}>{fact}</span>
        ))}
    </div>
  );
}
