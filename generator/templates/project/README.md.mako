# ${package}

Fused ops for NumPy and PyTorch, made with lanefuse. [OPS.md](OPS.md) lists them.

```python
import numpy as np
import ${package}

${package}.${op}(np.linspace(-3, 3, 7))
```

Each op is a file in `specs/`. The folder `${package}/` is generated from those, and is what gets installed.

| to | run |
| --- | --- |
| start an op | `lanefuse new specs/NAME` |
| find its mistakes | `lanefuse lint`, then `lanefuse check` |
| time it | `lanefuse bench NAME` |
| update the package | `lanefuse generate specs --out ${package} --reference OPS.md` |
| test it all | `pip install -e '.[test]'`, then `pytest` |
| build a wheel | `pip wheel --no-deps --wheel-dir dist .` |

pip must find lanefuse: install that first, or give `--find-links` a folder with its wheel.
