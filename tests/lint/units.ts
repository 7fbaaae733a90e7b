// Usage: node units.ts BUILD_DIR. Reads C++ files' names, and prints the units that hold them. A NUL ends each name.
// A unity file holds a whole folder, so heavy headers are parsed once per folder. A file that nothing reaches is an error.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';

const build = process.argv[2]!;
const files = (await text(process.stdin)).split('\0').filter(Boolean);
const commands: { file: string }[] = JSON.parse(readFileSync(join(build, 'compile_commands.json'), 'utf8'));
const units = commands.map(({ file }) => file).filter((file) => !file.startsWith(resolve(build, 'generated')));

// A Set is iterated to its end, however it grows on the way.
const reached = new Set(units);
for (const file of reached) {
  for (const [, name] of readFileSync(file, 'utf8').matchAll(/^#include "(.+)"/gm)) {
    const found = [resolve(file, '..', name!), resolve(name!)].find((path) => existsSync(path));
    if (found) reached.add(found);
  }
}

const missed = files.filter((file) => !reached.has(resolve(file)));
for (const file of missed) console.error(`${file}: no target builds or includes it, so clang-tidy cannot check it`);
if (missed.length > 0) process.exit(1);
process.stdout.write(units.map((unit) => `${unit}\0`).join(''));
