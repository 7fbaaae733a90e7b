// What a test needs from outside the repository. A missing need skips its tests and says so; in CI it fails them.
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

function missing(what: string): undefined {
  if (process.env.CI) throw new Error(`CI needs ${what}`);
  console.warn(`Skipping the tests that need ${what}.`);
  return undefined;
}

/** The folder of real samples, for `describe.skipIf(!samples)`. */
export function findSamples(): string | undefined {
  const folder = resolve(import.meta.dirname, '../../../shared/samples');
  return existsSync(folder) ? folder : missing('../shared/samples');
}

/** The full path of a program on PATH. */
export function findProgram(name: string): string | undefined {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  return candidates.find((path) => existsSync(path)) ?? missing(`${name} on PATH`);
}
