import pytest

from ..support.sweeps import sampled

HEAD = "op: Mine\ndoc: Mine.\ninputs: [x]\neager: x\n"

MISTAKES = {
    "unknown key": (
        HEAD + "exprr: x",
        "5:1",
        "unknown key 'exprr'",
        "did you mean 'expr'?",
    ),
    "unknown nested key": (
        HEAD + "accuracy: {ulps: 1}",
        "5:12",
        "unknown key 'ulps'",
        "'ulp'",
    ),
    "unknown input key": (
        HEAD.replace("[x]", "[x, {name: y, defualt: 1}]"),
        "3:23",
        "'defualt'",
        "'default'",
    ),
    "unknown backend": (
        HEAD + "lanes: {lvm: x}",
        "5:9",
        "unknown backend 'lvm'",
        "'llvm'",
    ),
    "unknown lane type": (
        HEAD + "expr: {half: x}",
        "5:8",
        "selects no lane type",
        "float32",
    ),
    "missing key": (
        "op: Mine\ndoc: d\ninputs: [x]",
        "1:1",
        "'eager' is missing",
        "add 'eager'",
    ),
    "gradient of no input": (
        HEAD + "gradient: {y: grad}",
        "5:12",
        "'y' is not a float input",
        "x",
    ),
    "gradient left out": (
        HEAD.replace("[x]", "[x, y]") + "gradient: {x: grad}",
        "5:1",
        "'y' has no gradient",
        "y: 0",
    ),
    "gradient's name taken": (
        HEAD + "scalars: {grad: 1}\ngradient: {x: grad}",
        "6:1",
        "the result's gradient",
        "rename",
    ),
    "gradient's unknown name": (
        HEAD + "gradient: {x: grd * out}",
        "5:15",
        "undefined name 'grd'",
        "'grad'",
    ),
    "gradient along rows": (
        HEAD + "gradient: {x: row_sum(grad)}",
        "5:15",
        "works along rows",
        "drop the row ops",
    ),
    "duplicate key": (HEAD + "eager: -x", "5:1", "first given on line 4", "keep one"),
    "not a number": (
        HEAD + "scalars: {eps: small}",
        "5:16",
        "'scalars.eps'",
        "a number",
    ),
    "not a mapping": ("- a\n- b", "1:1", "the spec", "a mapping"),
    "empty": ("# nothing", "1:1", "empty", "describe an op"),
    "bad YAML": (HEAD + "python: {operator: *}", "5:21", "invalid YAML", "quote"),
    "tag": (HEAD + "expr: !!python/object/apply:print [1]", "5:7", "tags", "quote"),
    "split at a comma": (
        HEAD + "let: {t: add(x, x)}\nexpr: t",
        "5:10",
        "at the comma",
        "quote",
    ),
    "newer format": (
        HEAD + "format: 4\nnovelty: 1",
        "5:9",
        "format 4 is newer",
        "upgrade",
    ),
    "too many arguments": (
        HEAD + "expr: 1 + exp(x, x)",
        "5:11",
        "takes 1 argument(s), not 2",
        "exp(x)",
    ),
    "too few arguments": (
        HEAD + "expr: fma(x, x)",
        "5:7",
        "missing the argument 'c'",
        "fma(a, b, c)",
    ),
    "operator arity": (
        HEAD + "python: {operator: '*'}",
        "5:20",
        "of 1 operand(s)",
        "change the inputs",
    ),
    "undefined op": (
        HEAD + "expr: x * sigmod(x)",
        "5:11",
        "undefined op 'sigmod'",
        "'sigmoid'",
    ),
    "undefined name": (
        HEAD + "expr: >\n  x +\n  exp(y)",
        "7:7",
        "undefined name 'y'",
        "x",
    ),
    "undefined eager name": (
        HEAD.replace("eager: x", "eager: numpy.exp(x)"),
        "4:8",
        "'numpy'",
        "np",
    ),
    "let out of order": (
        HEAD + "let:\n  a: b\n  b: x\nexpr: a",
        "6:6",
        "before it is defined",
        "earlier",
    ),
    "foreign syntax": (
        HEAD + "expr: x + [x]",
        "5:11",
        "'[x]' is not part",
        "use names",
    ),
    "broken syntax": (
        HEAD + "expr: x + * 2",
        "5:11",
        "not an expression",
        "one Python expression",
    ),
    "bad attr choice": (
        HEAD + "expr: gelu(x, approximate='erf')",
        "5:27",
        "choices",
        "'tanh', 'none'",
    ),
    "undefined placeholder": (
        HEAD + "lanes:\n  llvm: $out = fneg $F $y",
        "6:24",
        "placeholder '$y'",
        "$x",
    ),
    "stray dollar": (HEAD + "lanes:\n  glsl: $x + $ 1", "6:14", "stray", "$$"),
    "no result": (
        HEAD + "lanes:\n  ptx: neg.$F $x, $x;",
        "6:8",
        "never sets $out",
        "assign",
    ),
    "raw register": (
        HEAD + "lanes:\n  llvm: |\n    %t = fneg $F $x\n    $out = fneg $F %t",
        "7:5",
        "%name",
        "$name",
    ),
    "cycle": (
        HEAD + "expr: 2 * mine(x)",
        "5:11",
        "cycle: mine -> mine",
        "without the others",
    ),
    "kind clash": (
        HEAD.replace("Mine", "Input"),
        "1:5",
        "'Input' clashes",
        "another name",
    ),
    "operator clash": (
        HEAD + "python: {operator: '-'}",
        "5:20",
        "clashes with specs/arithmetic/negative",
        "drop one",
    ),
    "name declared twice": (
        HEAD + "scalars: {x: 1}",
        "5:11",
        "'x' is declared twice",
        "rename",
    ),
    "keyword as a name": (
        HEAD.replace("[x]", "[x, lambda]"),
        "3:13",
        "'lambda'",
        "keyword",
    ),
    "snippet on a row op": (
        HEAD + "expr: row_sum(x)\nlanes: {glsl: '$x'}",
        "6:1",
        "row op",
        "lane op",
    ),
    "bad combiner": (
        HEAD + "reduce: {identity: 0, combine: exp}",
        "5:32",
        "cannot combine",
        "two inputs",
    ),
    "runaway aliases": (HEAD + "let: &a [*a]", "5:6", "levels", "aliases"),
    "runaway nesting": (
        HEAD + "expr: " + "-" * 99 + "x",
        "5:7",
        "levels deep",
        "name its parts",
    ),
    "not UTF-8": (HEAD.encode() + b"# caf\xe9", "1:1", "not UTF-8", "save it"),
}


@pytest.mark.parametrize(
    ("text", "position", "message", "remedy"), sampled(MISTAKES.values()), ids=MISTAKES
)
def test_a_mistake_has_a_position_and_a_remedy(
    checkout, text, position, message, remedy
):
    checkout.add("mine.yaml", text)
    status, errors = checkout.run("--lint")
    first, *_, second = errors.splitlines()
    assert status == 1
    assert first.startswith(f"specs/mine.yaml:{position}: error: ") and message in first
    assert second.startswith("  remedy: ") and remedy in second


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("zeros", "clashes with lanefuse itself"),
        ("add", "also defined by"),
        ("clamp_", "clashes with"),
        ("my-op", "file name"),
    ],
)
def test_a_file_name_must_be_a_free_function_name(checkout, name, message):
    checkout.add(f"{name}.yaml", HEAD)
    status, errors = checkout.run("--lint")
    assert status == 1 and message in errors


def test_an_operator_needs_an_op_that_overloads_it(checkout):
    (checkout.root / "specs/logic/bitwise_left_shift.yaml").unlink()
    checkout.add("mine.yaml", HEAD + "expr: x << 2")
    status, errors = checkout.run("--lint")
    assert status == 1
    assert "specs/mine.yaml:5:7: error: undefined op '<<'" in errors


def test_every_file_is_reported_once_in_one_run(checkout):
    checkout.add("ping.yaml", HEAD.replace("Mine", "Ping") + "expr: pong(x)")
    checkout.add("pong.yaml", HEAD.replace("Mine", "Pong") + "expr: ping(x)")
    checkout.add("broken.yaml", HEAD + "colour: red\nshape: round")
    checkout.add("caller.yaml", HEAD.replace("Mine", "Caller") + "expr: broken(x)")
    _, errors = checkout.run("--lint")
    assert errors.count("error:") == 3 and "ping -> pong -> ping" in errors


def test_an_expr_that_explodes_is_refused(checkout):
    for level in range(1, 9):
        inner = f"level{level - 1}" if level > 1 else "exp"
        checkout.add(
            f"level{level}.yaml",
            HEAD.replace("Mine", f"Level{level}")
            + f"expr: {inner}({inner}({inner}(x)))",
        )
    status, errors = checkout.run("--lint")
    assert status == 1 and "expands to more than" in errors


@pytest.mark.thorough
def test_linting_and_generating_run_none_of_a_spec(checkout):
    checkout.add("mine.yaml", HEAD.replace("eager: x", "eager: np.save('ran', 1)"))
    assert checkout.run() == (0, "")
    assert not list(checkout.root.glob("ran*"))
