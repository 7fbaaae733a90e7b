// The same deliveries on SQLite, and on a PostgreSQL server on this machine through one replica and through two.
import { Postgres } from '../support/postgres.ts';
import { receiving, Rundown } from '../support/rundown.ts';
import { deliverFor, portOf, prepareDeliveries } from './load.ts';

const seconds = Number(process.env.BENCH_SECONDS ?? 20);
const deliveries = prepareDeliveries(seconds);

async function measure(replicas: number, db?: string) {
  await using rundown = new Rundown(db);
  const servers = await Promise.all(Array.from({ length: replicas }, () => rundown.serve([], receiving)));
  return await deliverFor(seconds, servers.map(portOf), deliveries);
}

await using postgres = await new Postgres().start('-c', 'fsync=on');
console.table({
  SQLite: await measure(1),
  'PostgreSQL, 1 replica': await measure(1, await postgres.newDatabase()),
  'PostgreSQL, 2 replicas': await measure(2, await postgres.newDatabase()),
});
