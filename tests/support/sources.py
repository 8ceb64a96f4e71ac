"""The text of kernels, for targets that this machine may not have."""

import llm_ops
import product_ops

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.ops import OPS
from lanefuse.runtime.core import promotion
from lanefuse.runtime.tracing.fuse import stages_of


def every_op(x, row, column):
    """Each op with no named axes that takes these rows. The untested ones are parts of others."""
    results = []
    for op in OPS.values():
        try:
            promotion.accepted(op, x.dtype)
        except TypeError:
            continue
        # No reducer takes the two parts of a complex product.
        has_kernel = x.dtype.kind != "complex" or "complex" in op.formulas
        attrs = [attr.choices[-1] for attr in op.attrs if attr.choices]
        sizes = {"row_length": x.shape[-1]}
        if (
            op.accuracy
            and has_kernel
            and not op.axes
            and op.name not in ("cast", "store")
            and all(holds(sizes, *attrs) for holds in op.requires.values())
        ):
            given = iter((x, row, column))

            def operand(parameter, given=given):
                if parameter.is_scalar:
                    return 1
                value = next(given, x)
                if parameter.is_integer:
                    value = value.real.astype(lf.int32)
                    return x[:, 0].real.astype(lf.int32) if parameter.per_row else value
                return value.real if parameter.is_condition else value

            operands = tuple(map(operand, op.parameters))
            results.append(link.apply(op, operands, tuple(attrs), None))
    return results


def contractions(dtype="float32"):
    """A call of each kind of tiled kernel, by name."""
    x, w = lf.empty((128, 256), dtype), lf.empty((192, 256), dtype)
    image = lf.empty((2, 16, 16, 32), dtype).transpose(0, 3, 1, 2)
    filters = lf.empty((64, 3, 3, 32), dtype).transpose(0, 3, 1, 2)
    heads, (b, c, a) = lf.empty((3, 4, 128, 64), dtype), lf.empty((3, 256, 16), dtype)
    return {
        "linear": (lf.linear, x, w),
        "linear and gelu": (lambda x, w: lf.gelu(lf.linear(x, w)), x, w),
        "a gated pair": (product_ops.gated_linear, x, w, w),
        "distances": (product_ops.distances, x, w),
        "conv2d": (lf.conv2d, image, filters),
        "q4_k by q8_0": (
            lf.linear,
            lf.empty(x.shape, "q8_0"),
            lf.empty(w.shape, "q4_k"),
        ),
        "attention": (lambda q, k, v: lf.attention(q, k, v, causal=True), *heads),
        "a soft cap": (llm_ops.capped_attention, *heads),
        "the keys' gradient": (
            lambda q, k, v: lf.vjp(lambda k: lf.attention(q, k, v), k)[1](q),
            *heads,
        ),
        "the selective scan": (
            llm_ops.selective_scan,
            x,
            x.clone(),
            a,
            b[:128],
            c[:128],
            x[0],
        ),
        "a biquad": (llm_ops.biquad, x, *w[:5]),
    }


def plan_of(fused, *arguments, dialect=None):
    return stages_of(fused, (arguments, {}), dialect)[1]


def sources_of(emitter, function, *arguments):
    steps = plan_of(lf.fuse(function), *arguments, dialect=emitter.dialect).steps
    return [emitter.source(step.work) for step in steps if step.group.dialect]
