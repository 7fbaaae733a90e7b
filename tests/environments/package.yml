# What `./dev package` needs beyond the build.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - patchelf=0.19.2
