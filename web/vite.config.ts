import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/** The binary carries both forms, so that it compresses nothing at run time. */
const gzippedTwins: Plugin = {
  name: 'gzipped-twins',
  writeBundle({ dir = '' }) {
    for (const name of readdirSync(dir)) {
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name)), { level: 9 }));
    }
  },
};

export default defineConfig({
  base: './',
  plugins: [gzippedTwins],
  server: { proxy: { '/api/v1': 'http://127.0.0.1:8080' } },
  build: {
    // The Content-Security-Policy allows no data: URL.
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      output: {
        entryFileNames: 'app.js',
        assetFileNames: ({ names }) => (names[0]?.endsWith('.css') ? 'app.css' : '[name][extname]'),
      },
    },
  },
});
