// Speaks HTTP by hand to a test's own server, for what `fetch` will not send.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import type { Server } from './rundown.ts';

export const sanitized = ['asan', 'tsan'].includes(process.env.RUNDOWN_PROFILE ?? '');

/** The head of a request. A header set to undefined is left out. */
export function head(line: string, headers: Record<string, string | number | undefined> = {}) {
  const fields = Object.entries({ host: 'localhost', ...headers }).filter(([, value]) => value !== undefined);
  return `${line} HTTP/1.1\r\n${fields.map(([name, value]) => `${name}: ${value}\r\n`).join('')}\r\n`;
}

export async function openSocket(server: Server) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1');
  await once(socket, 'connect');
  let received = '';
  socket.on('error', () => {}).on('data', (bytes) => (received += bytes));
  /** All that the server sent, once it has hung up. */
  const closed = new Promise<string>((done) => socket.on('close', () => done(received)));
  return { socket, closed, received: () => received };
}

/** Sends `bytes` and waits for the server to hang up, which it does after an error or a `connection: close`. */
export async function exchange(server: Server, bytes: string | Buffer) {
  const { socket, closed } = await openSocket(server);
  socket.write(bytes);
  const text = await closed;
  return { status: Number(text.split(' ')[1]), text };
}

export function peakMegabytes(server: Server) {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, 'utf8'))![1]) / 1024;
}

/** A repeatable stream of numbers from 0 up to 1. */
export function seededRandom(seed: number) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}
