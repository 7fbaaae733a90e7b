import { formatQuery } from '../state/address.ts';
import { remembered, Store } from '../state/store.ts';
import type { Parameters } from './types.ts';

export const token = remembered('token');

/** Whether the server answered the last request, and when it last did so with data. */
export const contact = new Store<{ away: boolean; at?: number }>({ away: false });

/** A refusal, in the server's own words. Status 0 means that no answer came. */
export class Problem extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const apiUrl = (route: string, parameters: Parameters = {}) => `api/v1/${route}${formatQuery(parameters)}`;

async function send(url: string, init: RequestInit): Promise<{ status: number; body: unknown } | undefined> {
  try {
    const headers: HeadersInit = token.value ? { authorization: `Bearer ${token.value}` } : {};
    const reply = await fetch(url, { ...init, headers });
    // A report that is unavailable for now counts as unanswered, so that the page keeps its figures.
    return reply.status > 501 && !init.method ? undefined : { status: reply.status, body: await reply.json() };
  } catch {
    // Rundown always answers in JSON, so anything else is a proxy speaking for it.
    init.signal?.throwIfAborted();
    return undefined;
  }
}

/** The body of a successful reply. Throws a Problem otherwise, or the signal's reason. */
export async function request<Body>(url: string, init: RequestInit = {}): Promise<Body> {
  const reply = await send(url, init);
  const succeeded = reply !== undefined && reply.status < 400;
  contact.set({ away: !reply, at: succeeded ? Date.now() : contact.value.at });
  if (!reply) throw new Problem(0, 'The server did not answer.');
  if (succeeded) return reply.body as Body;
  const { detail, title } = reply.body as { detail?: string; title?: string };
  throw new Problem(reply.status, detail ?? title ?? `The server answered ${reply.status}.`);
}
