"""How fast `matvec` reads each block type, beside a fused float32 sum of as many bytes."""

import argparse

import numpy as np

import lanefuse as lf
from lanefuse.generated import blocks

from .races import hold_to_avx2
from .timing import in_turns

COLUMNS = 4096


def random_blocks(dtype: lf.DType, nbytes: int, columns: int) -> lf.Tensor:
    """No byte is near 0 or 128, so no scale is subnormal, huge or NaN."""
    row = columns // dtype.block_size * dtype.block_bytes
    rows = nbytes // row
    data = np.random.default_rng(0).integers(32, 64, rows * row, np.uint8)
    return lf.from_bytes(data, (rows, columns), dtype)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("types", nargs="*", default=blocks.__all__)
    parser.add_argument("--megabytes", type=float, default=256)
    parser.add_argument("--columns", type=int, default=COLUMNS)
    parser.add_argument("--avx2", action="store_true", help="hold the kernels to AVX2")
    options = parser.parse_args()
    if options.avx2:
        hold_to_avx2()

    lf.set_num_threads(2)
    nbytes, total = int(options.megabytes * 1e6), lf.fuse(lf.sum)
    floats = lf.ones(nbytes // 4)
    x = lf.asarray(
        np.random.default_rng(1).standard_normal(options.columns, np.float32)
    )
    print(
        "| type | sum, GB/s | with a q8_0 vector | with a float32 vector |\n| --- | ---: | ---: | ---: |"
    )
    for name in options.types:
        w = random_blocks(getattr(lf, name), nbytes, options.columns)
        products = ((lf.matvec, [w, vector]) for vector in (lf.quantize(x, "q8_0"), x))
        summing, *others = in_turns((total, [floats]), *products)
        shares = " | ".join(f"{summing / duration:.0%}" for duration in others)
        print(f"| `{name}` | {nbytes / summing / 1e9:.1f} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
