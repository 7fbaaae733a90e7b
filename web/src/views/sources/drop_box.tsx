import { useEffect, useRef, useState } from 'preact/hooks';
import { apiUrl, type Problem, request, token } from '../../api/client.ts';
import { refreshNow } from '../../api/report.ts';
import type { Ingested, Summarized } from '../../api/types.ts';
import { Panel } from '../../parts/layout.tsx';
import { linkTo } from '../../state/navigation.ts';
import { someOf } from '../../wording.ts';
import { type Outcome, Receipt } from './receipt.tsx';

type Action = 'ingest' | 'summarize';

async function upload(action: Action, file: File, form: FormData): Promise<Outcome> {
  const field = (name: string) => String(form.get(name)).trim();
  const url = apiUrl(action, action === 'ingest' ? { repo: field('repo'), commit: field('commit') } : {});
  try {
    const body = await request<Ingested & Summarized>(url, { method: 'POST', body: file });
    return action === 'ingest' ? { name: file.name, ingested: body } : { name: file.name, summarized: body };
  } catch (problem) {
    return { name: file.name, problem: problem as Problem };
  }
}

export function DropBox() {
  const form = useRef<HTMLFormElement>(null);
  const [text, setText] = useState('');
  const [files, setFiles] = useState<File[]>([]);
  const [isDragging, setDragging] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);

  // A refusal for want of a token is out of date once one has been entered.
  useEffect(() => token.subscribe(() => setOutcomes([])), []);

  async function send(action: Action) {
    const fields = new FormData(form.current!);
    const done: Outcome[] = [];
    setBusy(true);
    for (const file of files.length > 0 ? files : [new File([text], 'Pasted text')]) {
      // oxlint-disable-next-line no-await-in-loop -- In order, because the later of two pastes wins.
      done.push(await upload(action, file, fields));
      setOutcomes([...done]);
    }
    setBusy(false);
    if (action === 'summarize') return;
    if (done.every(({ ingested }) => ingested)) {
      setText('');
      setFiles([]);
    }
    // An empty database shows this view at every address. Stay, so that the receipt can be read.
    location.hash = linkTo('sources');
    refreshNow();
  }

  const onDrop = (event: DragEvent) => {
    setDragging(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    setFiles([...event.dataTransfer.files]);
  };
  const onDragOver = (event: DragEvent) => {
    event.preventDefault();
    setDragging(true);
  };
  const isIdle = isBusy || (files.length === 0 && text.trim() === '');
  const fileNames = files.map((file) => file.name);

  return (
    <Panel title="Paste or drop" aside="A commit’s status page, JSON from the API or gh, or a job’s log">
      <form
        ref={form}
        class="padded stack"
        onDrop={onDrop}
        onDragOver={onDragOver}
        onDragLeave={() => setDragging(false)}
      >
        <div class={isDragging ? 'drop dragging' : 'drop'}>
          {files.length > 0 ? (
            <p>
              <b>{someOf(fileNames, 4)}</b>
              <button type="button" onClick={() => setFiles([])}>
                Remove
              </button>
            </p>
          ) : (
            <textarea
              aria-label="Text to read"
              placeholder={'Paste here, or drop files.\n\nCI / test (push) Canceled after 0s'}
              spellcheck={false}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          )}
        </div>
        <div class="controls">
          <button type="button" class="primary" disabled={isIdle} onClick={() => send('ingest')}>
            Add statuses
          </button>
          <button type="button" disabled={isIdle} onClick={() => send('summarize')}>
            Summarize log
          </button>
          <label class="button">
            Choose files
            <input
              class="unseen"
              type="file"
              multiple
              value=""
              onChange={(event) => setFiles([...event.currentTarget.files!])}
            />
          </label>
          <div class="hints">
            <input name="repo" aria-label="Repository, if the text names none" placeholder="owner/name (optional)" />
            <input name="commit" aria-label="Commit, if the text names none" placeholder="Commit (optional)" />
          </div>
        </div>
      </form>
      <div aria-live="polite" aria-busy={isBusy}>
        {outcomes.map((outcome, index) => (
          <Receipt key={index} outcome={outcome} />
        ))}
        {isBusy && <p class="receipt muted">Reading…</p>}
      </div>
    </Panel>
  );
}
