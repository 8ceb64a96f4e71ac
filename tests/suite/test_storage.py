"""Every dtype can be stored, copied and moved."""

import pickle

import pytest

import lanefuse as lf
from lanefuse.runtime.core.dtypes import ELEMENT_TYPES

from ..support.running import MODES, Counting

BLOCKS = {
    "q4_0": (32, 18),
    "q4_1": (32, 20),
    "q5_0": (32, 22),
    "q5_1": (32, 24),
    "q8_0": (32, 34),
    "q8_1": (32, 36),
    "q2_k": (256, 84),
    "q3_k": (256, 110),
    "q4_k": (256, 144),
    "q5_k": (256, 176),
    "q6_k": (256, 210),
    "q8_k": (256, 292),
}
each_dtype = pytest.mark.parametrize(
    "dtype", [*ELEMENT_TYPES, *(getattr(lf, name) for name in BLOCKS)], ids=str
)


def random_tensor(dtype, random):
    """Three rows of seven blocks, and the bytes of each row."""
    rows = [
        bytes(
            random.integers(
                0, 2 if dtype is lf.bool else 256, 7 * dtype.block_bytes, "u1"
            )
        )
        for _ in range(3)
    ]
    return lf.from_bytes(b"".join(rows), (3, 7 * dtype.block_size), dtype), rows


@pytest.mark.parametrize("name", BLOCKS)
def test_block_sizes(name):
    dtype, (size, nbytes) = getattr(lf, name), BLOCKS[name]
    assert (dtype.block_size, dtype.block_bytes) == (size, nbytes)
    assert lf.empty((3, 2 * size), dtype).nbytes == 6 * nbytes
    for shape in ((size + 1,), (size, size // 2), ()):
        with pytest.raises(ValueError, match="no multiple"):
            lf.empty(shape, dtype)


@each_dtype
def test_copies_keep_every_bit(device, dtype, random):
    tensor, rows = random_tensor(dtype, random)
    assert tensor.tobytes() == b"".join(rows)
    assert pickle.loads(pickle.dumps(tensor[::2])).tobytes() == rows[0] + rows[2]
    for run in MODES:
        assert run(lambda x: x[::-1].clone(), tensor).tobytes() == b"".join(rows[::-1])
    tensor[0] = tensor[2]
    tensor[1, dtype.block_size :].zero_()
    assert (
        tensor.tobytes()
        == rows[2]
        + rows[1][: dtype.block_bytes]
        + bytes(6 * dtype.block_bytes)
        + rows[2]
    )
    assert lf.zeros(tensor.shape, dtype).tobytes() == bytes(tensor.nbytes)


@each_dtype
def test_moves_keep_every_bit(device, other_device, dtype, random):
    tensor, rows = random_tensor(dtype, random)
    assert tensor.to(device) is tensor
    for there in ("cpu", other_device):
        moved = tensor[1:].to(there)
        assert (moved.device, moved.dtype) == (there, dtype)
        assert moved.clone().to(device).tobytes() == rows[1] + rows[2]
        assert tensor[::-2].to(there).tobytes() == rows[2] + rows[0]
        assert tensor[:0].to(there).tobytes() == b""


def test_resize_keeps_its_storage_while_the_size_fits(device):
    tensor = lf.asarray([1.0, 2.0, 3.0, 4.0, 5.0, 6.0])
    with Counting() as counted:
        assert tensor.resize((2, 2)).numpy().tolist() == [[1, 2], [3, 4]]
        assert tensor.resize(12, lf.float16).shape == (12,)
        tensor.resize(6, lf.float32)
    assert counted.allocations == 0
    with Counting() as counted:
        assert tensor.resize(1000).numpy()[:6].tolist() == [1, 2, 3, 4, 5, 6]
    assert counted.allocations == 1


def test_resize_refuses_on_a_view_and_spares_the_views_of_a_base(device):
    tensor = lf.ones(8)
    view = tensor[2:]
    with pytest.raises(ValueError, match="is a view"):
        view.resize(2)
    tensor.resize(4).zero_()
    assert view.numpy().tolist() == [1] * 6
