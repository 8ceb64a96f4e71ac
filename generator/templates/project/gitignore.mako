__pycache__/
.pytest_cache/
.venv/
dist/
