// The receiver that one would write in Node.js: verify, upsert, commit, reply.
import { createServer } from 'node:http';

import { createNodeMiddleware, Webhooks } from '@octokit/webhooks';
import Database from 'better-sqlite3';

const db = new Database(process.argv[2]);
db.pragma('journal_mode = WAL');
db.pragma('synchronous = FULL');
db.exec(`CREATE TABLE items (kind TEXT, id INTEGER, repository TEXT, workflow TEXT, name TEXT, sha TEXT, status TEXT,
           conclusion TEXT, created_at TEXT, steps TEXT, PRIMARY KEY (kind, id));
         CREATE INDEX items_by_commit ON items (sha);
         CREATE INDEX items_by_date ON items (created_at);`);
const upsert = db.prepare(`INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                           SET status = excluded.status, conclusion = excluded.conclusion, steps = excluded.steps`);

const webhooks = new Webhooks({ secret: process.env.RUNDOWN_WEBHOOK_SECRET! });
webhooks.on(['workflow_run', 'workflow_job'], ({ name, payload }: any) => {
  const it = payload[name];
  const what = [name, it.id, payload.repository.full_name, it.workflow_name ?? it.name, it.name, it.head_sha];
  upsert.run(...what, it.status, it.conclusion, it.created_at, JSON.stringify(it.steps ?? []));
});

const server = createServer(createNodeMiddleware(webhooks, { path: '/webhook' }));
server.listen(0, '127.0.0.1', () => process.send!(server.address()!));
