"""What a built-in op's spec says of it, a user's spec can say too, with the same effect."""

from pathlib import Path

import numpy as np
import pytest
import yaml

import lanefuse as lf
from lanefuse.generated.packages import ALIASES
from lanefuse.runtime.backends.cuda.emitter import PtxEmitter

from ..support.rigs import require_module
from ..support.sources import sources_of

SPECS = yaml.safe_load("""
fused_square: |
  inputs: [x]
  eager: x * x
  propagates_nans: true
  lanes:
    llvm: $out = fmul $F $x, $x
    ptx:
      float: mul.rn.$F $out, $x, $x;
      float16x2: mul.rn.f16x2 $out, $x, $x;
fill_negatives: |
  inputs: [x, {name: value, weak: true}]
  types: [int, float]
  eager: np.where(x < 0, value, x)
  expr: where(x < 0, value, x)
distance: |
  inputs: [a, b]
  python: {axis: last}
  rows: {contracts: true}
  eager: np.abs(a - b).sum(-1, keepdims=True)
  expr: row_sum(abs(a - b))
offset: |
  inputs: [x]
  substitutes: {numpy: offset_two, float16: offset_three}
  eager: x + 1
  expr: x + 1
offset_two: "inputs: [x]\\neager: x + 2\\nexpr: x + 2"
offset_three: "inputs: [x]\\neager: x + 3\\nexpr: x + 3"
mirror: |
  inputs: [x]
  eager: x[..., ::-1]
  external: {signature: (n)->(n), inline: true}
  gradient: {x: mirror(grad)}
gram: |
  inputs: [x]
  eager: x @ x.mT
  external: {signature: "(n,k)->(n,n)", autocast: true}
scaled: |
  inputs: [a, b]
  aliases: {torch: [xlogy_], opmath: {cpu: [b]}}
  eager: a * b
  expr: a * b
minus_twice: |
  inputs: [a, b]
  aliases: {numpy: [heaviside]}
  shortcuts: {b: {0.5: offset_two}}
  eager: a - 2 * b
  expr: a - 2 * b
step: |
  inputs: [a, b]
  aliases: {numpy: [nextafter]}
  eager: a + b
  expr: a + b
total_product: |
  inputs: [x]
  python: {axis: all}
  aliases: {numpy: [nanprod]}
  eager: np.prod(x, -1, keepdims=True)
  reduce: {identity: 1, combine: multiply}
""")


def write(name, text):
    Path("specs").mkdir(exist_ok=True)
    head = f"op: {name.title().replace('_', '')}\ndoc: Mine.\n"
    Path(f"specs/{name}.yaml").write_text(head + text, encoding="utf-8")


@pytest.fixture
def package(project):
    """Generates a package of some of SPECS. Its aliases last for one test."""

    def generate(*names):
        for name in names:
            write(name, SPECS[name])
        return project.package()

    before = dict(ALIASES)
    yield generate
    ALIASES.clear()
    ALIASES.update(before)


def test_snippets_take_pairs_and_need_no_test_for_nan(package):
    square = package("fused_square").fused_square
    (ptx,) = sources_of(PtxEmitter(80), square, lf.empty((8, 512), lf.float16))
    assert "mul.rn.f16x2" in ptx
    (llvm,) = lf.fuse(square).source(lf.ones(4, lf.bfloat16, "cpu"))
    assert "fcmp ord" not in llvm


def test_a_weak_input_has_no_say(package):
    fill = package("fill_negatives").fill_negatives
    for value in 2.5, np.array([2.5]):
        assert fill(np.array([2**60 + 1, -1]), value).tolist() == [2**60 + 1, 2]


def test_a_contracted_axis_does_not_broadcast(package):
    distance, x = package("distance").distance, np.arange(6.0).reshape(2, 3)
    assert distance(x, np.ones(2), axis=0).tolist() == [3, 3, 5]
    with pytest.raises(ValueError, match="differ along axis -1"):
        distance(x, x[:, :1], keepdims=True)


def test_a_library_and_a_dtype_have_substitutes(package):
    offset = package("offset", "offset_two", "offset_three").offset
    arrays = lf.zeros(1), np.zeros(1), np.zeros(1, np.float16)
    assert [offset(x).item() for x in arrays] == [1, 2, 3]


def test_an_inline_external_is_no_call_in_a_gradient(package):
    mirror, x = package("mirror").mirror, np.arange(3.0)
    gradient = lf.grad(lambda y: (mirror(y) * x).sum())
    assert gradient(x).tolist() == [2, 1, 0]
    assert "mirror" not in lf.fuse(gradient).explain(x)


def test_torch_autocasts_and_keeps_a_number_wide(package):
    torch, ops = require_module("torch"), package("gram", "scaled")
    with torch.autocast("cpu"):
        assert ops.gram(torch.ones(2, 2)).dtype is torch.bfloat16
    x = torch.arange(1, 200).bfloat16()
    assert ops.scaled(x, 0.1).equal((x.float() * 0.1).bfloat16())
    assert ops.scaled(0.1, x).equal(x * torch.tensor(0.1).bfloat16().item())


def test_an_op_that_adds_has_a_gradient_as_a_scatter(package):
    package("minus_twice", "offset_two")

    def loss(values):
        table = np.zeros_like(values)
        np.heaviside.at(table, np.array([0, 0, 2]), values)
        return (table * np.arange(1.0, 4)).sum()

    assert lf.grad(loss)(np.ones(3)).tolist() == [-2, -2, -6]


def test_a_package_keeps_an_alias_that_a_built_in_op_gained_later(package):
    package("step")
    assert np.nextafter(lf.ones(1), 2).tolist() == [3]


def test_jit_takes_shortcuts_and_leaves_products_to_numpy(package):
    package("minus_twice", "offset_two", "total_product")
    report = lf.jit(lambda x: np.nanprod(np.heaviside(x, 0.5))).explain(
        np.ones(1 << 17)
    )
    assert "offset_two" in report and "the order of its factors" in report


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("substitutes: {nunpy: exp}", "did you mean 'numpy'?"),
        ("substitutes: {numpy: hypot}", "'hypot' cannot stand in"),
        ("substitutes: {numpy: sqrt}", "'sqrt' cannot stand in"),
        ("substitutes: {numpy: nothing}", "undefined op 'nothing'"),
        ("aliases: {opmath: {gpu: [y]}}", "'y' is not an input"),
        ("propagates_nans: true", "describes snippets"),
        ("lanes: {glsl: {float16x2: '-$x'}}", "only a PTX snippet"),
        ("rows: {contracts: true}", "reduces an axis"),
    ],
)
def test_a_misused_key_is_an_error(project, text, message):
    project.add("mine", f"expr: x\n{text}")
    status, output = project.run("lint specs")
    assert status == 1 and message in output


@pytest.mark.parametrize("other", ["", ", y"])
def test_a_weak_input_needs_another_to_give_its_type(project, other):
    write("mine", f"inputs: [{{name: x, weak: true}}{other}]\neager: x\nexpr: x")
    assert ("no input gives the op its type" in project.run("lint specs")[1]) != bool(
        other
    )
