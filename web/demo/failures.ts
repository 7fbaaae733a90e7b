// The ways in which the made-up jobs go wrong, as their tools would print them.
export interface Failure {
  /** The job that it strikes. */
  job: string;
  /** How far through its usual time the job gets. */
  progress: number;
  output: string;
}

function panic(test: string, place: string, message: string): string {
  return `test ${test} ... FAILED

failures:

---- ${test} stdout ----
thread '${test}' panicked at ${place}:
${message}
note: run with \`RUST_BACKTRACE=1\` environment variable to display a backtrace

failures:
    ${test}

test result: FAILED. 411 passed; 1 failed; 3 ignored; 0 measured; 0 filtered out

error: test failed, to rerun pass \`-p tidepool-core --lib\``;
}

export const staleCache: Failure = {
  job: 'test (linux)',
  progress: 0.8,
  output: panic(
    'cache::expires_at_midnight',
    'core/src/cache.rs:148:9',
    'assertion `left == right` failed: the table is from yesterday\n  left: 2.41\n right: 1.87',
  ),
};

export const lintWarning: Failure = {
  job: 'lint',
  progress: 0.9,
  output: `error: unused variable: \`datum\`
  --> core/src/convert.rs:57:9
   |
57 |     let datum = station.datum();
   |         ^^^^^ help: if this is intentional, prefix it with an underscore: \`_datum\`
   |
   = note: \`-D unused-variables\` implied by \`-D warnings\`

error: could not compile \`tidepool-core\` (lib) due to 1 previous error`,
};

/** What a pull request gets wrong before review. */
export const slips: Failure[] = [
  lintWarning,
  {
    job: 'build',
    progress: 0.7,
    output: `error[E0308]: mismatched types
   --> api/src/forecast.rs:212:24
    |
212 |     Ok(Height::metres(level))
    |        -------------- ^^^^^ expected \`f64\`, found \`Option<f64>\`

error: could not compile \`tidepool-api\` (lib) due to 1 previous error`,
  },
  {
    job: 'test (linux)',
    progress: 0.6,
    output: panic('import::skips_blank_rows', 'core/src/import.rs:93:41', 'index out of bounds: the len is 0'),
  },
];

export const slowTiles: Failure = {
  job: 'firefox',
  progress: 1,
  output: `  1) [firefox] › map.spec.ts:31:3 › station map › opens a station from its marker

    TimeoutError: locator.click: Timeout 15000ms exceeded.
    Call log:
      - waiting for getByRole('button', { name: 'Gull Point' })

        at web/tests/map.spec.ts:34:62

  1 failed
  86 passed`,
};

export const mirrorDown = (job: string): Failure => ({
  job,
  progress: 0.2,
  output: `warning: spurious network error (1 try remaining)
error: failed to download from \`https://mirror.example/crates/index\`: 503 Service Unavailable`,
});

export const hang: Failure = {
  job: 'soak',
  progress: 0.6,
  output: 'soak: draining 64 workers\nsoak: waiting for worker 17 to release the station lock',
};
