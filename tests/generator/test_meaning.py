"""Specs that would parse, but not mean what their author meant."""

import pytest

from ..support.sweeps import sampled

HEAD = "op: Mine\ndoc: Mine.\ninputs: [x]\neager: x\n"
INT = HEAD + "types: [int, float]\n"
EARLY = "'$t' is used before it is defined"


def doc(text):
    return HEAD.replace("Mine.", text)


def eager(text):
    return HEAD.replace("eager: x", f"eager: {text}")


def snippet(language, *lines, key="float"):
    code = "".join(f"      {line}\n" for line in lines)
    return f"{HEAD}lanes:\n  {language}:\n    {key}: |\n{code}"


REFUSED = [
    (snippet("llvm", "$out = fneg $F $x", key="float if fmaa"), "7:5", "mean 'fma'"),
    (snippet("ptx", "neg.$F $out, $x;", key="float if fma"), "7:5", "sm_75"),
    (snippet("glsl", "-$x", key="float if sm_80"), "7:5", "glsl has no feature"),
    (doc("Zoë step #1 of two"), "2:15", "'#1 of two' is ambiguous"),
    (doc("Step\n  #1 of two"), "3:3", "ambiguous"),
    (doc("#1 of two"), "2:6", "ambiguous"),
    (HEAD + "types: [int]\nexpr: x * 0.5", "6:11", "cannot hold 0.5"),
    (HEAD + "expr: x\nshortcuts: {x: {from 1: add}}", "6:16", "cannot stand in"),
    (HEAD + "expr: x\nshortcuts: {x: {over 1: add}}", "6:17", "selects no number"),
    (INT + "expr: minimum(x, -inf)", "6:18", "cannot hold -inf"),
    (INT + "expr: nan", "6:7", "cannot hold nan"),
    (INT + "expr: exp(x * 0.5)", "6:15", "cannot hold 0.5"),
    (INT + "let: {h: 0.5}\nexpr: x * h", "6:10", "cannot hold 0.5"),
    (INT + "attrs: {a: [p, q]}\nexpr: x * (1 if a == 'p' else pi)", "7:31", "3.14"),
    (INT.replace("[x]", "[x, {name: y, default: 0.5}]"), "3:32", "default 0.5"),
    (HEAD + "types: [int]\nscalars: {s: 0.5}", "6:14", "default 0.5"),
    (HEAD + "scalars: {n: }", "5:11", "'scalars.n' is empty"),
    (HEAD.replace("[x]", "[x, {name: y, default: }]"), "3:23", "is empty"),
    (HEAD + "accuracy: ", "5:1", "'accuracy' is empty"),
    (HEAD + "result: null", "5:1", "'result' is empty"),
    (HEAD + "expr: ", "5:1", "'expr' is empty"),
    (HEAD + "expr: ' '", "5:1", "'expr' is empty"),
    (doc(""), "2:1", "'doc' is empty"),
    (eager("np.expp(x)"), "4:11", "did you mean 'exp'?"),
    (eager("x * math.pii"), "4:17", "did you mean 'pi'?"),
    (eager("np.linalg.normm(x)"), "4:18", "did you mean 'norm'?"),
    (snippet("llvm", "$out = fneg $F $t", "$t = fneg $F $x"), "8:22", EARLY),
    (snippet("llvm", "$t = fneg $F $t", "$out = fneg $F $t"), "8:20", EARLY),
    (
        snippet("ptx", "neg.$F $t, $x;", ".reg .$F $t;", "neg.$F $out, $t;"),
        "8:14",
        EARLY,
    ),
    (snippet("ptx", ".reg .$F $t;", "neg.$F $out, $t;"), "9:20", EARLY),
    (snippet("ptx", ".reg .pred $t;", "@$t neg.$F $out, $x;"), "9:8", EARLY),
    (snippet("msl", "$F $u = $t;", "$F $t = $x;", "$u"), "8:15", EARLY),
    (HEAD.replace("op: ", "op:\xa0"), "1:4", "U+00A0 NO-BREAK SPACE"),
    (HEAD.replace("doc: ", "doc:\xa0"), "2:5", "U+00A0"),
    (HEAD + "let:\n\u2003\u2003t: x\nexpr: t", "6:1", "U+2003 EM SPACE"),
    (HEAD + "expr: x\u200b + 1", "5:8", "U+200B ZERO WIDTH SPACE"),
]

ACCEPTED = [
    snippet("ptx", "neg.$F $out, $x;", key="float if sm_90"),
    doc("'Step #1'  # quoted\n# between keys") + "expr: x  # trailing",
    doc("C# at 10\xa0kHz") + "# a\xa0comment\nexpr: x",
    INT + "expr: x / 0.5 + exp(0.5) * 2.0 + clamp(x, 0)",
    INT + "result: float32\nexpr: sqrt(x / 2)",
    INT + "let: {h: 0.5}\nexpr: {float: x * h, any: x}",
    HEAD + "expr: {any: x * 0.5}",
    eager("np.add.reduce(x.real) * math.pi"),
    snippet("llvm", "; $t is -x", "$t = fneg $F $x", "$out = fneg $F $t"),
    snippet("glsl", "$F $t = $x;", "$t * $t"),
    snippet(
        "ptx",
        ".reg .b32 $lo; .reg .b32 $hi;",
        "mov.b64 {$lo, $hi}, $x;",
        "mov.b64 $out, {$hi, $lo};",
    ),
]


@pytest.mark.parametrize(("text", "position", "words"), sampled(REFUSED))
def test_it_is_refused_at_the_mistake(checkout, text, position, words):
    checkout.add("mine.yaml", text)
    status, errors = checkout.run("--lint")
    assert status == 1 and errors.count("error:") == 1
    assert errors.startswith(f"specs/mine.yaml:{position}: error: ") and words in errors


@pytest.mark.parametrize("text", ACCEPTED)
@pytest.mark.thorough
def test_its_innocent_neighbour_passes(checkout, text):
    checkout.add("mine.yaml", text)
    assert checkout.run("--lint") == (0, "")


def test_a_callees_fractional_default_is_not_truncated(checkout):
    scale = INT.replace("Mine", "Scaled") + "scalars: {by: 0.5}\nexpr: x * by"
    checkout.add("scaled.yaml", scale)
    checkout.add("mine.yaml", INT + "expr: scaled(x)")
    _, errors = checkout.run("--lint")
    assert errors.startswith("specs/mine.yaml:6:7") and "default of 'by'" in errors
