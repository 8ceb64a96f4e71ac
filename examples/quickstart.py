"""From one spec to four backends, a gradient, a torch op and a C library; and then fusion."""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path
from typing import Any

import numpy as np

import lanefuse as lf

SPEC = Path(__file__).with_name("quick_gelu.yaml")


def lanefuse(folder: str, line: str) -> None:
    print(f"\n$ lanefuse {line}", flush=True)
    command = [sys.executable, "-m", "lanefuse", *line.split()]
    subprocess.run(command, cwd=folder, check=True)


def use(quick_gelu: Any) -> None:
    x = np.array([-1, 0, 2], np.float32)
    print("\nquick_gelu(x)  ", quick_gelu(x))
    print("its gradient   ", lf.grad(lambda x: quick_gelu(x).sum())(x))
    if importlib.util.find_spec("torch"):
        torch = importlib.import_module("torch")
        print("as a torch op  ", torch.ops.my_ops.quick_gelu(torch.from_numpy(x)))
    else:
        print("as a torch op   torch.ops.my_ops.quick_gelu, once torch is installed")


def fuse(quick_gelu: Any) -> None:
    @lf.fuse
    def block(x: Any, residual: Any, gamma: Any) -> tuple[Any, Any]:
        h = x + residual
        return h, quick_gelu(lf.rms_norm(h, gamma))

    def in_numpy(x: Any, residual: Any, gamma: Any) -> tuple[Any, Any]:
        h = x + residual
        normed = h / np.sqrt(np.mean(h * h, -1, keepdims=True) + 1e-5) * gamma
        return h, normed / (1 + np.exp(-1.702 * normed))

    random = np.random.default_rng(0)
    x, residual = random.standard_normal((2, 1024, 1024), np.float32)
    given = x, residual, random.standard_normal(1024, np.float32)
    print(f"\nFused with a residual and a norm:\n{block.explain(*given)}")
    np.testing.assert_allclose(block(*given), in_numpy(*given), 1e-5, 1e-6)
    fused = min(timeit.repeat(lambda: block(*given), number=1, repeat=30))
    plain = min(timeit.repeat(lambda: in_numpy(*given), number=1, repeat=30))
    print(f"\nNumPy     {plain * 1e6:8,.0f} us")
    print(f"lanefuse  {fused * 1e6:8,.0f} us, {plain / fused:.1f} times as fast")


def main() -> None:
    print(f"# {SPEC.name}\n{SPEC.read_text()}", end="")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(SPEC, folder)
        lanefuse(folder, f"generate {SPEC.name} --out my_ops")
        lanefuse(folder, f"check {SPEC.name}")
        sys.path.insert(0, folder)
        quick_gelu = importlib.import_module("my_ops").quick_gelu
        use(quick_gelu)
        lanefuse(folder, f"export {SPEC.name} --out ops")
    fuse(quick_gelu)


if __name__ == "__main__":
    main()
