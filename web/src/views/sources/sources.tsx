import type { Deliveries, Source } from '../../api/types.ts';
import { Glyph } from '../../parts/glyph.tsx';
import { Heading, Panel } from '../../parts/layout.tsx';
import { Ago, Facts } from '../../parts/text.tsx';
import { linkTo, useSetting } from '../../state/navigation.ts';
import { count, plural } from '../../wording.ts';
import { Connect } from './connect.tsx';
import { DropBox } from './drop_box.tsx';

function tally(counts: Deliveries): string {
  const kinds = (['deliveries', 'ignored', 'refused', 'unreadable'] as const).filter((kind) => counts[kind] > 0);
  const noun = (kind: keyof Deliveries) => (kind === 'deliveries' && counts[kind] === 1 ? 'delivery' : kind);
  return kinds.map((kind) => `${count(counts[kind])} ${noun(kind)}`).join(', ');
}

function Repository({ source }: { source: Source }) {
  const { repository, host, default_branch, last_delivery_at, last_sync_at, sync_error, missing } = source;
  const needsCare = missing.length > 0 || source.unreadable > 0;
  return (
    <li class="marked">
      <Glyph state={sync_error ? 'failure' : needsCare ? 'missing' : 'success'} silent />
      <div>
        <a class="strong" href={linkTo('', { repo: repository })}>
          {repository}
        </a>
        <Facts>
          {host}
          {default_branch && `default branch ${default_branch}`}
          {last_delivery_at ? (
            <>
              last webhook <Ago time={last_delivery_at} />
            </>
          ) : (
            'no webhook yet'
          )}
          {tally(source)}
          {last_sync_at ? (
            <>
              synced <Ago time={last_sync_at} />
            </>
          ) : (
            'never synced'
          )}
        </Facts>
        {sync_error && <p class="bad">The last sync failed: {sync_error}</p>}
        {missing.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </div>
    </li>
  );
}

export function Sources() {
  const { sources, unattributed, isEmpty } = useSetting();
  const welcome = <p class="muted">Nothing has arrived yet. Connect a forge, or try it on a page that you paste.</p>;
  const strays = tally(unattributed);
  return (
    <>
      <Heading title={isEmpty ? 'Welcome to Rundown' : 'Sources'} below={isEmpty && welcome} />
      {isEmpty && <Connect />}
      {(sources.length > 0 || strays) && (
        <Panel title="Repositories" aside={sources.length > 1 && plural(sources.length, 'source')}>
          <ul class="rows">
            {sources.map((source) => (
              <Repository key={`${source.host}/${source.repository}`} source={source} />
            ))}
          </ul>
          {strays && <p class="remarks">Webhooks of no known repository: {strays}.</p>}
        </Panel>
      )}
      <DropBox />
      {!isEmpty && <Connect />}
    </>
  );
}
