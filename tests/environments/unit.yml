# What the unit tests link. Apart from test.yml, whose libpq and OpenSSL would hide the build's.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gtest=1.17.0
  - rapidcheck=2023.4.13
