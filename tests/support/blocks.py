"""Blocks to test with, and what the `gguf` package makes of them."""

import numpy as np

import lanefuse as lf
from lanefuse.generated import blocks

from .rigs import require_module

TYPES = blocks.__all__
# The gguf package lacks these two. Each is a scale, then codes, with sums somewhere.
BY_HAND = {"q8_1": ("<f2", 4), "q8_k": ("<f4", 4)}


def gguf_type(name):
    return require_module("gguf").GGMLQuantizationType[name.upper()]


def decoded(data, name):
    """From rows of bytes."""
    if name not in BY_HAND:
        with np.errstate(all="ignore"):
            return require_module("gguf").dequantize(data, gguf_type(name))
    dtype, (scale, start) = getattr(lf, name), BY_HAND[name]
    each = data.reshape(-1, dtype.block_bytes)
    codes = each[:, start : start + dtype.block_size].view(np.int8)
    with np.errstate(all="ignore"):
        values = each[:, :4].view(scale)[:, :1].astype(np.float32) * codes
    return values.reshape(*data.shape[:-1], -1)


def random_blocks(name, shape, random):
    """A tensor of random bytes whose blocks have moderate values, and those values.

    The CPU decodes them, since a GPU's machine may lack gguf. A test holds it to gguf's bits.
    """
    dtype = getattr(lf, name)
    data = random.integers(0, 256, (4096, dtype.block_bytes), np.uint8)
    every = lf.from_bytes(data, (len(data), dtype.block_size), dtype, "cpu")
    values = lf.cast(every, lf.float32).numpy()
    peaks = np.nan_to_num(abs(values)).max(-1) * np.isfinite(values).all(-1)
    (usable,) = np.nonzero((peaks > 1e-3) & (peaks < 1e3))
    chosen = random.choice(usable, np.prod(shape) // dtype.block_size)
    return lf.from_bytes(data[chosen], shape, dtype), values[chosen].reshape(shape)


def write_gguf(path, tensors, metadata=(), architecture="llama", **options):
    gguf = require_module("gguf")
    writer = gguf.GGUFWriter(path, architecture, **options)
    for key, value in dict(metadata).items():
        writer.add_key_value(key, value, gguf.GGUFValueType.get_type(value))
    for name, each in tensors.items():
        if isinstance(each, tuple):
            writer.add_tensor(name, each[0], raw_dtype=gguf_type(each[1]))
        else:
            writer.add_tensor(name, each)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path
