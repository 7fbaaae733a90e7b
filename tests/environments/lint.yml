# What `./dev lint` needs beyond the build. clang-22 holds the built-in headers of clang-tidy.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22=22.1.0
  - clang-tools=22.1.0
  - shellcheck=0.11.0
