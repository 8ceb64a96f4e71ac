"""Bad input raises, says what is wrong, and writes nothing."""

import threading

import numpy as np
import pytest

import lanefuse as lf

from ..support.running import MODES


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: lf.silu("text"),
            TypeError,
            "silu: x must be an array or a number, not str",
        ),
        (lambda: lf.add(lf.ones(2), None), TypeError, "add: b must be"),
        (lambda: lf.ones(2) + "text", TypeError, "unsupported operand"),
        (
            lambda: lf.silu(np.ones(2, np.complex64)),
            TypeError,
            "silu: .* not complex64",
        ),
        (lambda: lf.silu(np.ones(2, "m8[s]")), TypeError, "silu: dtype timedelta64"),
        (lambda: lf.silu(np.ones(2, ">f4")), TypeError, "dtype >f4"),
        (lambda: lf.silu(np.ma.array([1.0])), TypeError, "mask"),
        (lambda: lf.silu(lf.zeros(32, lf.q4_0)), TypeError, "silu: q4_0"),
        (
            lambda: lf.rms_norm(lf.ones(2), eps=lf.ones(2)),
            TypeError,
            "eps must be a number",
        ),
        (lambda: lf.softmax(lf.ones(())), ValueError, r"softmax: .* shape \(\)"),
        (lambda: lf.gelu(lf.ones(2), "erf"), ValueError, "gelu: approximate must be"),
        (lambda: lf.gelu(lf.ones(2), []), ValueError, "gelu: approximate must be"),
        (
            lambda: lf.cast(lf.ones(32), lf.q8_0),
            TypeError,
            "cast: cannot convert to q8_0",
        ),
        (lambda: lf.cast(lf.ones(2), None), TypeError, "dtype None"),
        (
            lambda: lf.store(lf.ones(32), lf.zeros(32, lf.q8_0)),
            TypeError,
            "q8_0 to float32",
        ),
        (
            lambda: lf.store(lf.ones(2), lf.ones(3)),
            ValueError,
            r"\(3,\) into shape \(2,\)",
        ),
        (lambda: lf.store(1.0, 2.0), TypeError, "store: expected an array"),
        (lambda: lf.store(None, lf.ones(2)), TypeError, "store: expected an array"),
        (
            lambda: lf.ones(2).__iadd__(lf.ones((3, 2))),
            ValueError,
            r"add: .*\(3, 2\) into shape \(2,\)",
        ),
        (
            lambda: lf.ones(2, lf.int32).__imul__(0.5),
            TypeError,
            "float32 result into int32",
        ),
        (lambda: lf.empty(-1), ValueError, "negative"),
        (lambda: lf.empty(2.5), TypeError, "integer"),
        (lambda: lf.empty((1,) * 33), ValueError, "limit of 32"),
        (lambda: lf.empty(1 << 50), MemoryError, "cannot allocate"),
        (lambda: lf.empty((1 << 40, 1 << 40)), MemoryError, "cannot be addressed"),
        (lambda: lf.empty(2, device="tpu"), RuntimeError, "no device 'tpu'"),
        (lambda: lf.empty(2, device="cpu:3"), RuntimeError, "no device 'cpu:3'"),
        (lambda: lf.full(2, "1"), TypeError, "must be a number"),
        (lambda: lf.asarray(["1"]), TypeError, "asarray"),
        (lambda: lf.asarray([1.0, None]), TypeError, "asarray"),
        (lambda: lf.from_bytes(b"123", 1, lf.float32), ValueError, "4 bytes, not 3"),
        (lambda: lf.from_dlpack([1]), TypeError, "no __dlpack__"),
        (lambda: lf.Tensor([1.0], lf.float32), TypeError, "asarray"),
        (lambda: lf.ones(2)[2], IndexError, "out of range"),
        (lambda: lf.ones(2)[0, 0], IndexError, "too many"),
        (lambda: lf.ones(2)[0.5], TypeError, "not float"),
        (lambda: lf.ones(6).reshape(4, -1), ValueError, "cannot become"),
        (lambda: lf.ones((2, 3)).transpose(0, 0), ValueError, "no order"),
        (lambda: lf.zeros(64, lf.q4_0)[16:48], ValueError, "whole blocks"),
        (lambda: lf.zeros((32, 32), lf.q4_0).T, ValueError, "cannot move"),
        (lambda: bool(lf.ones(2)), ValueError, "not a single value"),
        (lambda: lf.set_num_threads(0), ValueError, "thread count"),
        (lambda: lf.fuse(3), TypeError, "takes a function"),
        (
            lambda: lf.fuse(lf.silu)(lf.ones(2), out=lf.ones(3)),
            ValueError,
            r"out has shape \(3,\)",
        ),
        (
            lambda: lf.fuse(lf.silu)(lf.ones(2), out=lf.ones(2, lf.int8)),
            TypeError,
            "out is int8",
        ),
        (lambda: lf.fuse(lf.silu)(lf.ones(2), out=()), ValueError, "0 array"),
        (
            lambda: lf.fuse(lf.silu).source(lf.ones(2), backend="c"),
            ValueError,
            "no backend 'c'",
        ),
    ],
)
def test_the_error_names_the_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize("run", MODES[1:])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (read_only, "read-only"),
        (lambda array: np.broadcast_to(array[:1], 4), "broadcast view"),
        (
            lambda array: np.lib.stride_tricks.as_strided(array, strides=(2,)),
            "broadcast view",
        ),
    ],
)
def test_an_unwritable_array_stops_every_write(run, make, message):
    def function(first, second):
        first += 1
        second += 1

    first, second = np.zeros(4, np.float32), np.zeros(4, np.float32)
    target = lf.asarray(make(second))
    with pytest.raises(ValueError, match=message):
        run(function, lf.asarray(first), target)
    with pytest.raises(ValueError, match=message):
        target += 1
    assert not first.any() and not second.any()


def test_writability_is_checked_on_a_hit():
    function, x = lf.fuse(lambda x: lf.store(x, x + 1)), np.zeros(2, np.float32)
    function(x)
    with lf.trace() as handle:
        function(x)
    read_only(x)
    for call in (lambda: function(x), handle.execute):
        with pytest.raises(ValueError, match="read-only"):
            call()
    assert x.tolist() == [2, 2]


def test_traces_do_not_nest_and_must_match():
    with pytest.raises(lf.TraceError, match="no matching"):
        lf.end_trace()
    x = lf.ones(2)
    with lf.trace():
        with pytest.raises(lf.TraceError, match="already tracing"):
            lf.begin_trace()
        y = x + 1
    assert y.numpy().tolist() == [2, 2]
    with pytest.raises(lf.TraceError, match="no matching"):
        lf.fuse(lambda x: lf.end_trace())(x)


def test_a_trace_needs_an_observable_result():
    x = lf.ones(2)
    with pytest.raises(lf.TraceError, match="no observable result"), lf.trace():
        x + 1


@pytest.mark.parametrize(
    "read",
    [
        lf.Tensor.numpy,
        lf.Tensor.tobytes,
        float,
        bool,
        np.asarray,
        lambda x: x.resize(1),
    ],
)
def test_a_traced_value_cannot_be_read_early_or_after_an_abort(read):
    x, written = lf.ones(1), lf.ones(1)
    with pytest.raises(KeyError), lf.trace():
        y = x + 1
        written += 1
        assert "<traced>" in repr(y)
        read(x)
        for early in (y, written):
            with pytest.raises(lf.TraceError, match="ends"):
                read(early)
        raise KeyError
    assert written.item() == 1
    for use in (read, lf.silu):
        with pytest.raises(lf.TraceError, match="aborted"):
            use(y)


def test_a_fused_function_cannot_branch_on_a_value():
    with pytest.raises(lf.TraceError, match="where"):
        lf.fuse(lambda x: x if x > 0 else -x)(lf.ones(1))


def test_traces_are_per_thread():
    seen = []

    def elsewhere():
        seen.append((lf.is_tracing(), (x + 2).item()))
        with pytest.raises(lf.TraceError, match="another thread"):
            y + 1
        seen.append("refused")

    x = lf.ones(1)
    with lf.trace():
        y = x + 1
        thread = threading.Thread(target=elsewhere)
        thread.start()
        thread.join()
    assert seen == [(False, 3), "refused"] and y.item() == 2
