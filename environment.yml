# What `./dev build` needs besides Rust, for machines that have conda-forge.
channels:
  - conda-forge
dependencies:
  - trunk=0.21.14
  - binaryen=121
