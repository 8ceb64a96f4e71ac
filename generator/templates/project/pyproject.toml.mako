[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "${package.replace('_', '-').strip('-')}"
version = "0.1.0"
description = "Fused ops for NumPy and PyTorch."
readme = "README.md"
requires-python = ">=3.11"
dependencies = ["lanefuse>=${version}"]

[project.optional-dependencies]
test = ["pytest"]

[tool.hatch.build.targets.wheel]
packages = ["${package}"]

[tool.pytest.ini_options]
testpaths = ["tests"]
