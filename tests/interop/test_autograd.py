"""A fused call on torch's tensors, under its autograd and its compilers."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.rigs import require_module
from ..support.running import each_of_five

pytestmark = pytest.mark.filterwarnings(
    "ignore::DeprecationWarning", "ignore::FutureWarning"
)


@pytest.fixture
def torch():
    module = require_module("torch")
    module.manual_seed(0)
    return module


def leaves(torch, *shapes, dtype=None):
    dtype = dtype or torch.float64
    return [torch.randn(each, dtype=dtype, requires_grad=True) for each in shapes]


@lf.fuse
def block(x, residual, gamma):
    h = x + residual
    return h, lf.silu(lf.rms_norm(h, gamma))


def in_torch(x, residual, gamma):
    functional = require_module("torch").nn.functional
    h = x + residual
    return h, functional.silu(functional.rms_norm(h, gamma.shape, gamma, 1e-5))


def loss_of(results):
    return sum((each.sin() * at).sum() for at, each in enumerate(results, 1))


def gradients_of(torch, function, inputs):
    return torch.autograd.grad(loss_of(function(*inputs)), inputs)


def assert_same_gradients(torch, ours, theirs, inputs, **bounds):
    got, expected = (gradients_of(torch, it, inputs) for it in (ours, theirs))
    torch.testing.assert_close(got, expected, **bounds)


def saved_by(torch, function, *args):
    saved = []
    with torch.autograd.graph.saved_tensors_hooks(saved.append, lambda _: None):
        return function(*args), saved


def test_a_call_is_one_node(torch):
    inputs = leaves(torch, (4, 8), (4, 8), 8)
    h, y = block(*inputs)
    assert h.grad_fn is y.grad_fn and y.grad_fn.name() == "LanefuseBackward"
    assert [
        it.variable is at
        for (it, _), at in zip(y.grad_fn.next_functions, inputs, strict=True)
    ] == [True] * 3
    assert_same_gradients(torch, block, in_torch, inputs)


@pytest.mark.parametrize(
    "function, shapes",
    [
        (block, [(2, 5), (2, 5), 5]),
        (lf.layernorm, [(2, 5), 5, 5]),
        (lf.multiply, [(2, 1), 3]),
        (lambda x: lf.sum(x, 0), [(2, 3)]),
        (lambda x: lf.roll(lf.cumsum(x), 1), [4]),
        (lf.fuse(lambda x, w: lf.tanh(lf.gelu(x @ w) @ w[0])), [(2, 3), (3, 3)]),
    ],
)
def test_gradcheck_and_gradgradcheck_pass(torch, function, shapes):
    inputs = leaves(torch, *shapes)
    assert torch.autograd.gradcheck(function, inputs)
    assert torch.autograd.gradgradcheck(function, inputs)


def test_it_saves_results_and_inputs_and_computes_the_rest_again(torch):
    x, residual, gamma = leaves(torch, (4, 8), (4, 8), 8)
    (h, _), saved = saved_by(torch, block, x, residual, gamma)
    assert {each.data_ptr() for each in saved} == {h.data_ptr(), gamma.data_ptr()}
    label = torch.arange(4)
    _, saved = saved_by(torch, lf.cross_entropy, x, label)
    assert {each.data_ptr() for each in saved} == {x.data_ptr(), label.data_ptr()}
    assert saved_by(torch, lf.add, x, residual)[1] == []


def test_hooks_may_give_back_another_layout(torch):
    def hooked(*inputs):
        def unpack(each):
            return torch.stack([each, each], -1)[..., 0]

        with torch.autograd.graph.saved_tensors_hooks(torch.detach, unpack):
            return block(*inputs)

    assert_same_gradients(torch, hooked, in_torch, leaves(torch, (4, 8), (4, 8), 8))


@pytest.mark.parametrize("reentrant", [False, True])
def test_checkpointing(torch, reentrant):
    checkpoint = require_module("torch.utils.checkpoint").checkpoint
    inputs = leaves(torch, (4, 8), (4, 8), 8)
    loss_of(checkpoint(block, *inputs, use_reentrant=reentrant)).backward()
    expected = torch.autograd.grad(loss_of(in_torch(*inputs)), inputs)
    torch.testing.assert_close([each.grad for each in inputs], expected)


def test_retain_graph_and_grads_that_accumulate_apart(torch):
    a, b = leaves(torch, 3, 3)
    loss = lf.fuse(lambda a, b: lf.exp(a + b).sum())(a, b)
    loss.backward(retain_graph=True)
    loss.backward()
    torch.testing.assert_close([a.grad, b.grad], [2 * (a + b).exp().detach()] * 2)
    with pytest.raises(RuntimeError, match="second time"):
        loss.backward()


def test_a_write_to_what_was_saved_is_caught(torch):
    h, y = block(*leaves(torch, (4, 8), (4, 8), 8))
    h += 1
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        y.sum().backward()


def test_a_write_to_an_argument_is_differentiated_unless_it_is_a_leaf(torch):
    def update(h, w):
        h *= w
        return h

    def through(function):
        return lambda x, w: [function(h := x * 1, w), h]

    inputs = leaves(torch, 3, 3)
    assert_same_gradients(torch, through(lf.fuse(update)), through(update), inputs)
    with pytest.raises(RuntimeError, match="leaf Variable"):
        lf.fuse(update)(*inputs)


def overwritten(torch, x, w):
    y = w * 1
    y[x[:, 0].long()] = x * w[0]
    return y


# Each is given no rows, and a weight of shape (4, 3).
OF_AN_EMPTY_BATCH = {
    "lanes": lambda torch, x, w: (x * w[0]).sum(),
    "a product": lambda torch, x, w: x @ w.T,
    "no terms": lambda torch, x, w: w @ x.T @ x,
    "a gather": lambda torch, x, w: w[x.long()],
    "a scatter": overwritten,
    "a join": lambda torch, x, w: torch.cat([x * w[0], torch.ones(2, 3)]),
    "a convolution": lambda torch, x, w: torch.conv1d(x[:, None], w[:, None], None, 2, 2),
    "a pool": lambda torch, x, w: torch.avg_pool1d(x[:, None] * w, 2, 3, 1),
    "an unused result": lambda torch, x, w: (x * 2, w * 2)[0],
}  # fmt: skip


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("name", OF_AN_EMPTY_BATCH)
def test_an_empty_batch_gives_gradients_of_zero_and_not_none(torch, name, dynamic):
    def function(x, w):
        return OF_AN_EMPTY_BATCH[name](torch, x, w)

    def gradients(function):
        inputs = leaves(torch, (0, 3), (4, 3))
        function(*inputs).sum().backward()
        return [leaf.grad for leaf in inputs]

    found = gradients(lf.fuse(function, dynamic=dynamic))
    torch.testing.assert_close(found, gradients(function))


def test_what_has_no_gradient_is_marked_so(torch):
    (x,) = leaves(torch, 3)

    @lf.fuse
    def several(x):
        with torch.no_grad():
            unseen = x * 2
        return x * 2, x > 0, lf.stop_gradient(x) * 2, unseen

    assert [each.requires_grad for each in several(x)] == [True, False, False, False]
    assert not lf.stop_gradient(x).requires_grad


@pytest.mark.parametrize("use", [lambda w: w, lambda w: w[:], lambda w: w.exp()])
def test_a_captured_parameter_is_trained(torch, use):
    weight, x = torch.nn.Parameter(torch.ones(2)), np.float32([2, 3])
    function = lf.fuse(lambda x: (x * use(weight)).sum())
    for _ in range(5):
        (got,) = torch.autograd.grad(function(x), weight)
        (expected,) = torch.autograd.grad((torch.tensor(x) * use(weight)).sum(), weight)
        torch.testing.assert_close(got, expected)
        with torch.no_grad():
            weight -= got / 10
    weight.requires_grad_(False)
    assert not isinstance(function(x), torch.Tensor) or not function(x).requires_grad


def test_autocast_narrows_products(torch):
    def layer(x, w):
        return [(x @ w) * 2]

    inputs, fused = leaves(torch, (4, 8), (8, 8), dtype=torch.float32), lf.fuse(layer)
    assert fused(*inputs)[0].dtype == torch.float32
    cast = torch.autocast("cpu", torch.bfloat16)
    assert cast(fused)(*inputs)[0].dtype == torch.bfloat16
    got, expected = (gradients_of(torch, cast(it), inputs) for it in (fused, layer))
    # torch rounds these gradients to bfloat16. Our own kernels carry them in float32.
    rounded = [each.bfloat16().float() for each in got]
    torch.testing.assert_close(rounded, list(expected), rtol=0, atol=0)


def model_of(torch, function):
    class Model(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.linear = torch.nn.Linear(8, 8)
            self.gamma = torch.nn.Parameter(torch.randn(8))

        @lf.fuse
        def scaled(self, x, by):
            return x * self.gamma * by

        def forward(self, x):
            h, y = function(self.linear(x), x, self.gamma)
            return lf.softmax(h, 0), lf.gelu(self.scaled(y, by=0.5))

    return Model()


@pytest.mark.thorough
@pytest.mark.parametrize("backend", ["eager", "aot_eager", "inductor", "lanefuse"])
def test_a_model_compiles_without_a_graph_break(torch, backend):
    torch.compiler.reset()
    model = model_of(torch, block)
    compiled, weights = torch.compile(model, backend=backend, fullgraph=True), [
        *model.parameters()
    ]
    for rows in 4, 6:
        x = torch.randn(rows, 8)
        got, expected = (
            torch.autograd.grad(loss_of(it(x)), weights) for it in (compiled, model)
        )
        torch.testing.assert_close(got, expected)


def module_of(torch, function):
    return type("Model", (torch.nn.Module,), {"forward": lambda _, x: function(x)})()


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "example",
    [
        "plain",
        *(
            pytest.param(name, marks=pytest.mark.thorough)
            for name in ("requires_grad", "no_grad", "frozen")
        ),
    ],
)
def test_an_exported_model_has_every_gradient(torch, strict, example):
    if strict and torch.__version__ < "2.10":
        pytest.skip("this torch's strict export refuses a fused method")
    model, x = model_of(torch, block), torch.randn(4, 8)
    model.requires_grad_(example != "frozen")
    with torch.set_grad_enabled(example != "no_grad"):
        given = x.clone().requires_grad_(example == "requires_grad")
        exported = torch.export.export(model, (given,), strict=strict)
    model.requires_grad_()
    x.requires_grad_()

    def gradients(module):
        weights = dict(module.requires_grad_().named_parameters())
        inputs = [x, *(weights[name] for name in sorted(weights))]
        return torch.autograd.grad(loss_of(module(x)), inputs)

    for program in exported, exported.run_decompositions():
        module = program.module()
        torch.testing.assert_close(module(x + 1), model(x + 1))
        for _ in each_of_five:
            torch.testing.assert_close(gradients(module), gradients(model))


@pytest.mark.parametrize("strict", [False, True])
def test_an_exported_op_is_differentiated_twice_and_when_compiled(torch, strict):
    model = module_of(torch, lambda x: x + lf.tanh(x) * lf.multiply(x, x))
    (x,) = leaves(torch, 3)
    module = torch.export.export(model, (x.detach(),), strict=strict).module()
    assert torch.autograd.gradcheck(module, x)
    assert torch.autograd.gradgradcheck(module, x)
    compiled = torch.compile(module, backend="aot_eager", fullgraph=True)
    assert_same_gradients(torch, compiled, model, [x])


def test_an_exported_call_keeps_its_writes_and_its_stopped_gradients(torch):
    @lf.fuse
    def update(h, offset):
        with torch.no_grad():
            scale = lf.exp(h)
        h *= lf.sin(h) * scale + offset

    def function(x):
        update(h := x * 2, np.arange(3.0))
        with torch.no_grad():
            unseen = lf.tanh(x)
        return [h + unseen]

    (x,) = leaves(torch, 3)
    exported = torch.export.export(
        module_of(torch, function), (x.detach(),), strict=False
    )
    assert_same_gradients(torch, exported.module(), function, [x])


def test_an_exported_call_refuses_what_it_was_not_traced_for(torch):
    rounded = lf.fuse(lambda x: x + lf.quantize(x, lf.q8_0).astype(lf.float32))
    x, forward = torch.randn(32), torch.autograd.forward_ad
    module = torch.export.export(module_of(torch, rounded), (x,), strict=False).module()
    torch.testing.assert_close(module(x), rounded(x))
    with pytest.raises(TypeError, match="blocks would lose the gradient"):
        module(x.clone().requires_grad_())
    with pytest.raises(TypeError, match="traced for float32 .* not float64"):
        module(x.double())
    with forward.dual_level(), pytest.raises(TypeError, match="forward-mode"):
        module(forward.make_dual(x, x))


def test_a_compiled_closure_over_a_parameter_is_refused(torch):
    torch.compiler.reset()
    weight = torch.nn.Parameter(torch.ones(2))
    function = lf.fuse(lambda x: x * weight)
    with pytest.raises(Exception, match="must reach a fused function as an argument"):
        torch.compile(lambda x: function(x), backend="aot_eager", fullgraph=True)(
            torch.ones(2)
        )


def test_an_argument_that_is_only_read_is_never_written(torch):
    (x,), z = leaves(torch, 2), torch.tensor([1 + 2j]).expand(2)
    lf.fuse(lambda x, z: x * z.imag)(x, z).sum().backward()
    assert x.grad.tolist() == [2, 2] and z._version == 0
