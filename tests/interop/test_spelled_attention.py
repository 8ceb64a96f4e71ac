"""Attention that a model spells out is one kernel under the backend, and means what it did."""

import math

import pytest

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.filterwarnings(
    "ignore::DeprecationWarning", "ignore::FutureWarning"
)


def compared(function, *arguments, dynamic=False):
    """Checks a compiled call against eager's, and gives whether attention was found."""
    from lanefuse.runtime.frontends.torch import aten, spelled_attention

    calls = []

    def counting(*args):
        calls.append(args)
        return spelled_attention.translation(*args)

    with pytest.MonkeyPatch.context() as patch, torch.no_grad():
        patch.setitem(aten._BY_TARGET, spelled_attention.in_torch, counting)
        compiled = torch.compile(function, backend="lanefuse", dynamic=dynamic)
        ours, theirs = compiled(*arguments), function(*arguments)
    torch.testing.assert_close(ours, theirs, equal_nan=True, check_stride=True)
    # The first call only tries the translation.
    return len(calls) > 1


@pytest.fixture
def arrays():
    torch.compiler.reset()
    torch.manual_seed(0)
    q, k, v = (torch.randn(2, n, 3, 64).transpose(1, 2) for n in (90, 70, 70))
    hidden = torch.rand(2, 1, 90, 70) < 0.3
    hidden[0, 0, 5] = True  # a query that sees nothing
    return q, k, v, hidden


SCORES = {
    "plain": lambda s, _: s / 8,
    "hidden": lambda s, hidden: (s * 0.125).masked_fill(hidden, -math.inf),
    "filled": lambda s, hidden: (s / 8).masked_fill(hidden, -1e9),
    "chosen": lambda s, hidden: (s / 8).where(~hidden[0, 0, 0], -3.0),
    "added": lambda s, hidden: hidden.float() * -3e38 + s / 4 * 0.5,
    "infinite": lambda s, hidden: s / 8 + (~hidden).float().log(),
    "both": lambda s, x: (s / 8 + x.flip(-1).float()).masked_fill(x, -math.inf),
}


@pytest.mark.parametrize("name", SCORES)
def test_each_way_to_mask_is_found(arrays, name):
    def attention(q, k, v, hidden):
        weights = SCORES[name](q @ k.mT, hidden).softmax(-1)
        return torch.dropout(weights, 0.1, False) @ v

    assert compared(attention, *arrays, dynamic=name == "both")


@pytest.mark.parametrize("key", [(0,), (0, 0)])
def test_fewer_axes_and_hidden_garbage(arrays, key):
    q, k, v, hidden = (x[key].clone() for x in arrays)
    k[..., 3, :], hidden[..., 3] = math.nan, True

    def attention(q, k, v):
        return (q @ k.mT / 8).masked_fill(hidden, -math.inf).softmax(-1) @ v + 1

    assert compared(attention, q, k, v)


OTHERS = {
    "returned": lambda s, v, _: ((weights := s.softmax(-1)) @ v, weights),
    "down": lambda s, v, _: s.softmax(-2) @ v,
    "scaled after": lambda s, v, x: (s.masked_fill(x, -4) * 2).softmax(-1) @ v,
    "rounded": lambda s, v, _: s.double().softmax(-1).float() @ v,
    "regrouped": lambda s, v, _: (
        s.view(3, 2, 90, 70).softmax(-1) @ v.view(3, 2, 70, 64)
    ),
}


@pytest.mark.parametrize("name", OTHERS)
def test_what_is_not_just_attention_is_left(arrays, name):
    def function(q, k, v, hidden):
        return OTHERS[name](q @ k.mT / 8, v.contiguous(), hidden)

    assert not compared(function, *arrays)
