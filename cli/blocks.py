"""One block type on one device, as `lanefuse check` runs and judges it."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

import lanefuse as lf
from lanefuse.runtime.core.host import HostArray
from lanefuse.runtime.execution.host_lanes import HostBlocks
from lanefuse.runtime.tracing.blocks import decoder_of

from .findings import Verdict

ROWS, COLUMNS = 64, 1024
# Sixteen last places of float32. Errors are measured against each block's peak, which is
# its largest magnitude, since an offset may cancel most of an element.
BOUND = 2.0**-19
# No product of such values leaves float32's normal range.
LEAST_PEAK, GREATEST_PEAK = 1e-15, 1e15


def check(dtype: lf.DType, device: str) -> Iterator[Verdict]:
    random = np.random.default_rng(0)
    data, exact = _random_blocks(dtype, random)
    w = lf.from_bytes(data, exact.shape, dtype, device)
    peaks = _peaks(exact, dtype)
    yield _within("decoding", lf.cast(w, lf.float32).numpy() - exact, peaks)

    floats = random.standard_normal((ROWS, COLUMNS), np.float32)
    vector = lf.asarray(floats[0], device=device)
    for x in vector, lf.quantize(vector, lf.q8_0):
        values = lf.cast(x, lf.float32).numpy()
        errors = lf.matvec(w, x).numpy() - exact @ values
        yield _within(f"matvec with {x.dtype}", errors, peaks @ abs(values))
    if dtype.block.encoder:
        yield _round_trip(floats, dtype, device)


def _random_blocks(dtype: lf.DType, random: Generator) -> tuple[HostArray, HostArray]:
    """Random blocks' bytes, and their values as NumPy works them out from the spec."""
    count = ROWS * COLUMNS // dtype.block_size
    data = random.integers(0, 256, (count, dtype.block_bytes), np.uint8)
    numbers = np.arange(ROWS * COLUMNS).reshape(count, -1)
    blocks = HostBlocks(data.ravel(), numbers, dtype)
    with np.errstate(all="ignore"):
        values = decoder_of(dtype.block).eager(blocks)
        peaks = abs(values).max(-1)
    (usable,) = np.nonzero((peaks > LEAST_PEAK) & (peaks < GREATEST_PEAK))
    if not usable.size:
        message = "every block of random bytes decodes to zeros, or is not finite"
        raise ValueError(message)
    chosen = np.resize(usable, count)
    return data[chosen], values[chosen].astype(np.float64).reshape(ROWS, COLUMNS)


def _round_trip(floats: HostArray, dtype: lf.DType, device: str) -> Verdict:
    encoded = lf.quantize(lf.asarray(floats, device=device), dtype)
    errors = lf.cast(encoded, lf.float32).numpy() - floats
    typical = np.linalg.norm(errors) / np.linalg.norm(floats)
    worst = np.max(abs(errors) / _peaks(floats, dtype))
    text = f"encoding normal samples loses {typical:.2%}, and at worst {worst:.2%} of a peak"
    advice = "; does 'encode' undo 'decode', and fit each field?"
    return Verdict(True, text) if worst < 1 else Verdict(False, text + advice)


def _peaks(values: HostArray, dtype: lf.DType) -> HostArray:
    """For each element, the peak of its block."""
    size = dtype.block_size
    peaks: HostArray = abs(values).reshape(len(values), -1, size).max(-1)
    return peaks.repeat(size, -1)


def _within(what: str, errors: HostArray, scales: HostArray) -> Verdict:
    worst = float(np.max(abs(errors) / scales))
    text = f"{what}: off by at most {worst:.2g}, of {BOUND:.2g} allowed"
    return Verdict(worst <= BOUND, text)
