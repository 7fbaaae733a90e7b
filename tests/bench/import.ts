// The real history's import beside merely unpacking it.
import { rmSync } from 'node:fs';
import { join } from 'node:path';

import { findSamples } from '../support/needs.ts';
import { binary, Rundown } from '../support/rundown.ts';
import { median, rounded, timed } from './measure.ts';

const samples = findSamples();
if (samples) {
  const history = join(samples, 'github/history/html-to-markdown-runs.json.gz');
  await using rundown = new Rundown();
  const rounds = Array.from({ length: 5 }, () => {
    rmSync(rundown.db, { force: true });
    return { gzip: timed('gzip', ['-dc', history]), ours: timed(binary, ['ingest', '--db', rundown.db, history]) };
  });
  const [gzip, ours] = [median(rounds.map((it) => it.gzip.seconds)), median(rounds.map((it) => it.ours.seconds))];
  const megabytes = Math.max(...rounds.map((it) => it.ours.megabytes));
  console.table([
    {
      'gzip -dc, s': rounded(gzip, 2),
      'import, s': rounded(ours, 2),
      ratio: rounded(ours / gzip),
      MB: rounded(megabytes, 0),
    },
  ]);
}
