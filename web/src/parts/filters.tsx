// Controls that read and write the address, and hold no state of their own.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { omit } from '../state/address.ts';
import { change, linkWith, useParameters } from '../state/navigation.ts';
import { label } from '../wording.ts';

export interface Choice {
  text: string;
  href: string;
  current: boolean;
}

export function Segments({ name, choices }: { name: string; choices: Choice[] }) {
  return (
    <nav class="segments" aria-label={name}>
      {choices.map(({ text, href, current }) => (
        <a key={text} href={href} aria-current={current}>
          {text}
        </a>
      ))}
    </nav>
  );
}

/** Segments for one parameter. The first option is what its absence means. */
export function Switch(props: { name: string; parameter: string; options: [value: string, text: string][] }) {
  const { name, parameter, options } = props;
  const chosen = useParameters()[parameter] ?? options[0]?.[0];
  const choices = options.map(([value, text], index) => ({
    text,
    href: linkWith({ [parameter]: index === 0 ? null : value }),
    current: value === chosen,
  }));
  return <Segments name={name} choices={choices} />;
}

export function Menu({ parameter, words }: { parameter: string; words: string[] }) {
  const chosen = useParameters()[parameter] ?? '';
  return (
    <select
      aria-label={label(parameter)}
      value={chosen}
      onChange={(event) => change({ [parameter]: event.currentTarget.value })}
    >
      <option value="">Any {parameter}</option>
      {[...new Set([...words, chosen])].filter(Boolean).map((word) => (
        <option key={word} value={word}>
          {label(word)}
        </option>
      ))}
    </select>
  );
}

export function Field({ parameter, name = label(parameter) }: { parameter: string; name?: string }) {
  const value = useParameters()[parameter] ?? '';
  const input = useRef<HTMLInputElement>(null);
  // Written only when the address changes, so that a refresh leaves half-typed text alone.
  useLayoutEffect(() => void (input.current!.value = value), [value]);
  const commit = () => change({ [parameter]: input.current!.value.trim() });
  return (
    <input
      ref={input}
      class={`field-${parameter}`}
      type="search"
      aria-label={name}
      placeholder={name}
      onChange={commit}
      onInput={(event) => event.currentTarget.value === '' && commit()}
    />
  );
}

/** The filters in force, `besides` those with a control of their own, each as a link that lifts it. */
export function Chips({ besides, names = {} }: { besides: string[]; names?: Record<string, string> }) {
  const values = useParameters();
  const active = Object.keys(omit(values, [...besides, 'repo', 'since', 'until', 'cursor']));
  if (active.length === 0) return null;
  return (
    <div class="chips">
      {active.map((parameter) => (
        <a key={parameter} class="chip" href={linkWith({ [parameter]: null })} title="Remove this filter">
          <span class="muted">{label(parameter.replace(/^workflow_id$/, 'workflow'))}</span>
          <span class="clipped">{names[parameter] ?? values[parameter]}</span>
          <span aria-hidden="true">×</span>
        </a>
      ))}
    </div>
  );
}
