"""What `xp` means in a random program: plain NumPy, NumPy with derivatives, or lanefuse."""

import functools
from types import SimpleNamespace

import numpy as np

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.ops import OPS

from ..oracle import oracle

_OF_NUMPY = """
    abs arange arcsinh arctan2 argmax broadcast_to clip concatenate copy cos cumprod cumsum diff exp
    expand_dims expm1 flip hypot isnan log logaddexp max maximum mean min minimum ones_like prod
    repeat reshape roll sign sin sort sqrt stack std sum swapaxes take_along_axis tanh tile tril var
    where zeros_like
""".split()  # noqa: SIM905


def _sigmoid(x):
    return 1 / (1 + np.exp(-x))


def _log_softmax(x, axis):
    x = x - np.max(x, axis, keepdims=True)
    return x - np.log(np.sum(np.exp(x), axis, keepdims=True))


def _rms_norm(x, gamma):
    x, gamma = np.broadcast_arrays(x, gamma)
    return x / np.sqrt(np.mean(x * x, -1, keepdims=True) + 1e-5) * gamma


def _layernorm(x, gamma, beta):
    x, gamma = np.broadcast_arrays(x, gamma)
    for _ in range(2):  # the second takes out the first's rounding, which eps magnifies
        x = x - np.mean(x, -1, keepdims=True)
    return _rms_norm(x, gamma) + beta


def _cross_entropy(logits, label):
    if label.shape != logits.shape[:-1]:
        raise ValueError("one label a row")
    return -np.take_along_axis(_log_softmax(logits, -1), label[..., None], -1)[..., 0]


def _pad(x, width, mode="constant", **options):
    if mode in ("wrap", "reflect") and 1 in np.shape(x):
        raise ValueError("lanefuse leaves a pad as wide as its array to NumPy")
    return np.pad(x, width, mode, **options)


def _add_at(x, indices, values):
    if not x.flags.writeable:  # which NumPy does not check
        raise ValueError("read-only")
    np.add.at(x, indices, values)


def _loss(values):
    """Each element has a slope of its own."""
    total = 0
    for value in values:
        total = total + np.sum((value + 0.25) * value)
    return total


# The oracle. Only `op`, which programs that are not smooth use, takes anything of lanefuse's.
NUMPY = SimpleNamespace(
    **{name: getattr(np, name) for name in _OF_NUMPY},
    sigmoid=_sigmoid,
    relu=lambda x: np.maximum(x, 0),
    silu=lambda x: x * _sigmoid(x),
    gelu=lambda x: x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x**3))),
    softmax=lambda x, axis: np.exp(_log_softmax(x, axis)),
    log_softmax=_log_softmax,
    rms_norm=_rms_norm,
    layernorm=_layernorm,
    cross_entropy=_cross_entropy,
    cummax=np.maximum.accumulate,
    stop_gradient=lambda x: x,
    pad=_pad,
    add_at=_add_at,
    astype=lambda x, dtype: np.copy(x),
    op=lambda name, attrs, *operands: np.array(
        oracle(OPS[name], operands, attrs), float
    ),
    loss=_loss,
)


def _var(x, axis):
    x = x - np.mean(x, axis, keepdims=True)
    return np.mean(x * x, axis)


# On x + ihv with a tiny h, an analytic function's imaginary part is h times its slope along v,
# to the last place. These are the functions that NumPy does not continue in that way.
COMPLEX_STEP = SimpleNamespace(
    **vars(NUMPY)
    | {
        "abs": lambda x: x * np.sign(x.real),
        "sign": lambda x: np.sign(x.real) + 0j,
        "arctan2": lambda y, x: np.arctan(y / x),  # x is positive
        "hypot": lambda x, y: np.sqrt(x * x + y * y),
        "logaddexp": lambda x, y: np.log(np.exp(x) + np.exp(y)),
        "relu": lambda x: x * (x.real > 0),
        "var": _var,
        "std": lambda x, axis: np.sqrt(_var(x, axis)),
        "stop_gradient": lambda x: x.real + 0j,
    }
)

_OF_LANEFUSE = """
    astype cross_entropy cummax gelu layernorm log_softmax relu rms_norm sigmoid silu softmax stop_gradient
""".split()  # noqa: SIM905
# For tensors, on which NumPy's own functions record lanefuse's ops.
LANEFUSE = SimpleNamespace(
    **vars(NUMPY)
    | {name: getattr(lf, name) for name in _OF_LANEFUSE}
    | {
        "arange": functools.partial(lf.arange, dtype=lf.int32),
        "pad": np.pad,
        "add_at": lambda x, at, values: np.add.at(x, at, values.astype(x.dtype)),
        "op": lambda name, attrs, *operands: link.apply(
            OPS[name], operands, attrs, None
        ),
    }
)
