import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Sentence } from './text.tsx';

interface Holder {
  children?: ComponentChildren;
}

/** A view's heading, with its controls or links beside it. */
export function Heading(props: Holder & { title: string; before?: ComponentChildren; below?: ComponentChildren }) {
  const { title, before, below, children } = props;
  useEffect(() => void (document.title = `${title} · Rundown`), [title]);
  return (
    <div class="heading">
      <div class="heading-text">
        <div class="heading-title">
          {before}
          <h1>{title}</h1>
        </div>
        {below}
      </div>
      {children && <div class="controls">{children}</div>}
    </div>
  );
}

export function Panel({ title, aside, children }: Holder & { title: string; aside?: ComponentChildren }) {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside && <div class="aside">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

/** Without children, it holds the place of figures that are on their way. */
export function Tiles({ children }: Holder) {
  return (
    <dl class="tiles" aria-busy={!children}>
      {children}
    </dl>
  );
}

export function Tile({ name, value, href, children }: Holder & { name: string; value: string; href?: string }) {
  return (
    <div class="tile">
      <dt>{name}</dt>
      <dd class="tile-value">{href ? <a href={href}>{value}</a> : value}</dd>
      <dd class="tile-note">{children}</dd>
    </div>
  );
}

export function Remarks({ remarks }: { remarks?: string[] }) {
  if (!remarks?.length) return null;
  return (
    <p class="remarks">
      <Sentence text={remarks.join(' ')} />
    </p>
  );
}
