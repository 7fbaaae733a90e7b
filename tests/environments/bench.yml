# The peers of `./dev bench`.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - duckdb-cli=1.5.1
  - ripgrep=15.2.0
