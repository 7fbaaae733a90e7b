import { readFileSync } from 'node:fs';

export const openapi = JSON.parse(readFileSync(new URL('../../service/http/openapi.json', import.meta.url), 'utf8'));

/** Every route, with a path that reaches it. */
export const routes = Object.entries<any>(openapi.paths).map(([pattern, item]) => {
  const [method, operation] = Object.entries<any>(item)[0];
  const path =
    pattern.replace('{id}', '1').replace('{sha}', 'abcdef1') + (pattern.endsWith('search') ? '?q=error' : '');
  return { pattern, path, method: method.toUpperCase(), operation };
});
