# What `./dev test` needs beyond the build.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gitea=1.25.5
  - gtest=1.17.0
  - postgresql=18.6
  - rapidcheck=2023.4.13
