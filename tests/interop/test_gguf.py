"""Opening GGUF files, which the `gguf` package writes."""

import ctypes
import mmap
import shutil
import struct
import sys

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.arrays.tensor import layout_of

from ..support.blocks import TYPES, random_blocks, write_gguf
from ..support.oracle import assert_same_bits
from ..support.rigs import require_module

METADATA = {"a.count": 7, "a.rate": 0.5, "a.flag": True, "a.words": ["é", "", "b"]}


@pytest.fixture
def path(tmp_path):
    tensors = {"w": (np.arange(36, dtype=np.uint8).reshape(2, 18), "q4_0")}
    return write_gguf(tmp_path / "m.gguf", tensors | {"b": np.ones(8, "f")}, METADATA)


def test_every_type_and_the_metadata_come_back(tmp_path, random):
    given = {
        it: random_blocks(it, (2, 3, 256), random)[0] for it in {*TYPES} - {"q8_1"}
    }
    plain = {it: np.arange(6, dtype=it).reshape(2, 3) for it in "efdbhiq"}
    stored = {name: (each.numpy(), name) for name, each in given.items()} | plain
    tensors, metadata = lf.load_gguf(write_gguf(tmp_path / "m.gguf", stored, METADATA))
    assert metadata == {"general.architecture": "llama", **METADATA}
    assert [*tensors] == [*stored]
    for name, each in (given | {it: lf.asarray(plain[it]) for it in plain}).items():
        assert (tensors[name].shape, tensors[name].dtype) == (each.shape, each.dtype)
        assert_same_bits(tensors[name].numpy(), each.numpy())


def test_tensors_are_read_only_views_of_the_file(path):
    bias = lf.load_gguf(path)[0]["b"]
    with path.open("r+b") as file:
        file.seek(-32, 2)
        file.write(np.float32(5).tobytes())
    assert bias.tolist()[:2] == [5, 1]
    with pytest.raises(ValueError, match="read-only"):
        bias += 1


def test_another_device_gets_copies(path, other_device):
    assert lf.load_gguf(path, other_device)[0]["b"].device == other_device


def test_a_file_cut_anywhere_is_refused(path):
    data = path.read_bytes()
    for length in range(len(data)):
        path.write_bytes(data[:length])
        with pytest.raises(ValueError, match=r"m\.gguf.*(cut short|no GGUF file)"):
            lf.load_gguf(path)


def test_no_damaged_byte_gives_any_other_error(path):
    data, refused = path.read_bytes(), 0
    for at in range(len(data)):
        for byte in 0, 9, 0x7F, 0xFF:
            path.write_bytes(data[:at] + bytes([byte]) + data[at + 1 :])
            try:
                tensors, _ = lf.load_gguf(path)
            except ValueError:
                refused += 1
            else:
                assert all(it.numpy().nbytes < len(data) for it in tensors.values())
    assert refused > len(data)


@pytest.mark.parametrize(
    ("at", "patch", "words"),
    [
        (4, struct.pack("<I", 1), "version 1"),
        (4, struct.pack(">I", 3), "big-endian"),
        (8, struct.pack("<Q", 1 << 60), "a list of .* tensors"),
        (16, struct.pack("<Q", 1 << 60), "a list of .* keys"),
        (24, struct.pack("<Q", 1 << 60), "its header reaches"),
    ],
)
def test_a_bad_header_is_explained(path, at, patch, words):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(patch)
    with pytest.raises(ValueError, match=words):
        lf.load_gguf(path)


def test_a_type_that_is_lacking_is_named(tmp_path):
    path = write_gguf(tmp_path / "m.gguf", {"w": (np.zeros((1, 50), "B"), "iq1_s")})
    with pytest.raises(ValueError, match="'w' has type 19, iq1_s"):
        lf.load_gguf(path)


@pytest.mark.skipif(sys.platform != "linux", reason="it calls mprotect")
@pytest.mark.parametrize("name", TYPES)
@pytest.mark.thorough
def test_nothing_is_read_past_the_last_page_of_a_file(name, random):
    page = mmap.PAGESIZE
    dtype = getattr(lf, name)
    w, _ = random_blocks(name, (3, dtype.block_size), random)
    memory = np.frombuffer(mmap.mmap(-1, 2 * page), np.uint8)
    assert not ctypes.CDLL(None).mprotect(
        ctypes.c_void_p(memory[page:].ctypes.data), page, 0
    )
    last = memory[page - w.nbytes : page]
    last[:] = w.numpy().ravel()
    edge, x = lf.Tensor(last, layout_of(w)), lf.ones(dtype.block_size)
    for each in x, lf.quantize(x, "q8_0"):
        assert_same_bits(lf.matvec(edge, each).numpy(), lf.matvec(w, each).numpy())
    assert_same_bits(lf.cast(edge, "float32").numpy(), lf.cast(w, "float32").numpy())


def test_numpy_multiplies_blocks_and_torch_trains_through_them(random):
    torch = require_module("torch")
    w, values = random_blocks("q4_k", (5, 256), random)
    x = torch.ones(256, requires_grad=True)
    for product in lf.fuse(lambda x: lf.matvec(w, x)), lambda x: lf.matvec(w, x):
        (grad,) = torch.autograd.grad(product(x)[3], x)
        assert_same_bits(grad.numpy() + 0, values[3] + 0)
    if hasattr(np, "matvec"):
        assert np.matvec(w, x.detach().numpy()).tolist() == product(x).tolist()


@pytest.fixture
def parts(tmp_path):
    tensors = {f"w{number}": np.full(8, number, "f") for number in range(5)}
    write_gguf(tmp_path / "m.gguf", tensors, METADATA, split_max_tensors=2)
    return sorted(tmp_path.iterdir())


@pytest.mark.parametrize("small_first_shard", [False, True])
def test_the_first_part_of_a_split_model_gives_all_of_it(tmp_path, small_first_shard):
    given = {f"w{number}": np.full(8, number, "f") for number in range(5)}
    options = {"split_max_tensors": 2, "small_first_shard": small_first_shard}
    write_gguf(tmp_path / "m{0}.gguf", given, METADATA, **options)
    tensors, metadata = lf.load_gguf(min(tmp_path.iterdir()))
    assert [(name, tensors[name].tolist()) for name in tensors] == [
        (name, given[name].tolist()) for name in given
    ]
    assert METADATA.items() <= metadata.items()


def test_part_of_a_split_model_is_refused(parts):
    first, second, third = parts
    with pytest.raises(ValueError, match=r"part 2 of .* the first, \*-00001-of-00003"):
        lf.load_gguf(second)
    with pytest.raises(ValueError, match="only if its name ends in -00001-of-00003"):
        lf.load_gguf(shutil.copy(first, first.with_name("renamed.gguf")))
    third.unlink()
    with pytest.raises(FileNotFoundError, match=f"{third.name}, part 3 .* missing"):
        lf.load_gguf(first)


@pytest.mark.parametrize(
    ("names", "changes", "words"),
    [
        (["w4"], {"split.no": 1}, "its split.no is 1, and not 2"),
        (["w4"], {"split.count": 4}, "its split.count is 4, and not 3"),
        (["w4"], {"split.tensors.count": 6}, "its split.tensors.count is 6, and not 5"),
        (["w0"], {}, "has the tensor 'w0' again"),
        (["w4", "w5"], {}, "have 6 tensors, and not 5"),
    ],
)
def test_a_part_of_another_model_is_refused(parts, names, changes, words):
    place = {"split.no": 2, "split.count": 3, "split.tensors.count": 5}
    write_gguf(parts[2], dict.fromkeys(names, np.ones(8, "f")), place | changes)
    with pytest.raises(ValueError, match=words):
        lf.load_gguf(parts[0])
