# The servers that `./dev test` starts.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gitea=1.25.5
  - postgresql=18.6
