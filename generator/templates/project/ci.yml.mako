name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # With no GPU, Vulkan runs on a software driver, and PTX and MSL on lanefuse's emulators.
      - run: sudo apt-get update && sudo apt-get install -y glslc mesa-vulkan-drivers
      - run: pip install '.[test]' 'lanefuse[vulkan]' nvidia-cuda-nvcc-cu12
      - run: lanefuse lint --format github
      # The tests run `lanefuse check` on each spec.
      - run: pytest
