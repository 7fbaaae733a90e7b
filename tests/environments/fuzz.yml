# What `./dev fuzz` needs beyond the build. libFuzzer is part of compiler-rt, and works only with clang.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22=22.1.0
  - compiler-rt22=22.1.0
