"""Block types in a user's package."""

import json
import pickle
from pathlib import Path

import jsonschema
import numpy as np
import pytest
import yaml

import lanefuse as lf

from ..support.blocks import write_gguf
from ..support.rigs import require_module

HEAD = "doc: Mine.\nblock: {elements: 32, bytes: 18}\n"
SCALE = "fields:\n  d: {byte: 0, type: float16}\n"
CODES = "  q: {byte: 2, bits: 4, shape: [32], zero: 8}\n"
FIELDS, DECODE = SCALE + CODES, "decode: d * q\n"

# ggml's TQ2_0, which is not built in: -1, 0 or 1, in two bits.
TERNARY = """
block: {elements: 256, bytes: 66}
doc: Ternary.
gguf: 35
fields:
  q: {byte: 0, bits: 2, shape: [2, 4, 32], strides: [256, 2, 8], zero: 1}
  d: {byte: 64, type: float16}
decode: d * q
encode:
  d: row_max(abs(x))
  q: nearest_code(in_steps(x, d))
"""
OTHERS = {
    "signs": """
        block: {elements: 64, bytes: 10}
        fields:
          d: {byte: 0, type: bfloat16}
          q: {byte: 2, bits: 1, shape: [64]}
        decode: d * (2 * q - 1)
        encode: {d: row_mean(abs(x)), q: x > 0}
    """,
    "curved": """
        block: {elements: 16, bytes: 9}
        fields:
          d: {byte: 0, type: float8_e4m3}
          q: {byte: 1, bits: 4, shape: [16], signed: true}
        decode: d * q * abs(q) / 64
        encode:
          d: row_max(abs(x)) * 64 / 49
          q: round(sign(x) * sqrt(abs(x) / d) * 8)
    """,
    "rows": """
        block: {elements: 16, bytes: 3}
        fields:
          d: {byte: 0, type: float8_e5m2}
          q: {byte: 1, bits: 2, shape: [4], values: [1, 3, 7], grid: 0000 0101 2210 1222}
          r: {byte: 2, bits: 2, shape: [4], grid: 9876 0000 1234 5005}
        decode: d * (q - r)
    """,
    "straddling": """
        block: {elements: 4, bytes: 6}
        fields:
          spare: {byte: 5, bits: 8}
          low: {byte: 0, bits: 6}
          q: {byte: 0, bit: 6, bits: 4, shape: [4], strides: [8], zero: 8}
          gaps: {byte: 1, bit: 2, bits: 4, shape: [4], strides: [8]}
          top: {byte: 4, bit: 6, bits: 2}
        decode: (1 + low) * q
    """,
    "tiny": """
        block: {elements: 4, bytes: 5}
        fields:
          q: {byte: 0, bits: 8, shape: [4], signed: true}
          padding: {byte: 4, bits: 8}
        decode: q / 16
        encode: {q: round(16 * x), padding: "0"}
    """,
    "wide": """
        block: {elements: 32, bytes: 52}
        fields:
          d: {byte: 0, type: float32}
          q: {byte: 4, bits: 8, shape: [32], signed: true, high: {byte: 36, bits: 4, shape: [32]}}
        decode: d * q
        encode: {d: row_max(abs(x)) / 2047, q: "nearest_code(in_steps(x, d))"}
    """,
    "floats": """
        block: {elements: 128, bytes: 130}
        fields:
          q: {byte: 0, type: float8_e4m3, shape: [128]}
          d: {byte: 128, type: float16}
        decode: d * q
        encode: {d: row_max(abs(x)) / 448, q: "in_steps(x, d)"}
    """,
}


def write(name, text):
    Path("specs").mkdir(exist_ok=True)
    Path(f"specs/{name}.yaml").write_text(text)


def test_a_new_format_is_one_file(project, random):
    gguf = require_module("gguf")
    write("tq2_0", TERNARY)
    ternary, kind = project.package().tq2_0, gguf.GGMLQuantizationType.TQ2_0
    floats = random.standard_normal((5, 512), np.float32)
    data = gguf.quantize(floats, kind)
    np.testing.assert_array_equal(lf.quantize(floats, ternary).numpy(), data)

    w = lf.load_gguf(write_gguf(Path("m.gguf"), {"w": (data, "tq2_0")}))[0]["w"]
    w, values = pickle.loads(pickle.dumps(w)), gguf.dequantize(data, kind)
    assert w.dtype is ternary
    np.testing.assert_array_equal(lf.cast(w, lf.float32).numpy(), values)

    x = lf.quantize(floats[0], lf.q8_0)
    expected = values @ lf.cast(x, lf.float64).numpy()
    np.testing.assert_allclose(lf.matvec(w, x).numpy(), expected, 1e-5)
    assert "dp4a" in project.run("show my_ops.tq2_0 --backend cuda")[1]
    jsonschema.validate(yaml.safe_load(TERNARY), json.loads(project.run("schema")[1]))


@pytest.mark.thorough
@pytest.mark.parametrize("name", OTHERS)
def test_formats_unlike_the_built_in_ones_pass_the_check(project, name):
    write(name, "        doc: Mine." + OTHERS[name])
    status, output = project.run("check")
    assert status == 0 and "matvec with q8_0" in output, output


def test_a_built_in_type_is_checked_by_name(project):
    status, output = project.run("check q8_0 --device cpu")
    assert status == 0 and "normal samples loses 0.5" in output, output


def test_the_check_fails_an_encoder_whose_codes_do_not_fit(project):
    encode = "encode: {d: row_max(abs(x)) / 8, q: round(x / d)}"
    write("mine", HEAD + FIELDS + DECODE + encode)
    status, output = project.run("check --device cpu")
    assert status == 1 and "fit each field" in output, output


def codes(keys):
    return f"{SCALE}  {keys}\n{DECODE}"


ROWS = "grid: 0000 0101 2210 1222"


def grid(keys):
    return codes(f"q: {{byte: 2, bits: 2, {keys}}}")


# § is where the error must point.
MISTAKES = [
    (codes("§q: {byte: 1, bits: 4, shape: [32]}"), "'q' overlaps 'd' at byte 1"),
    (codes("§q: {byte: 3, bits: 4, shape: [32]}"), "reaches byte 18, in a block of 18"),
    (codes("§q: {byte: 2, bits: 4, shape: [32], strides: [0]}"), "overlaps itself"),
    (
        "§" + codes("q: {byte: 2, bits: 2, shape: [32]}"),
        "64 bit(s) unfilled, from byte 10",
    ),
    (codes("§q: {byte: 6, bits: 3, shape: [32]}"), "across two bytes"),
    (grid("shape: [8], §grid: 0000 0101 2210"), "needs 4 rows of 4 digits"),
    (grid("shape: [16], §grid: 00 01 10 11"), "cannot have 4 rows of 2"),
    (grid(f"shape: [8], §{ROWS}, values: [1, 3]"), "the digit 2 has no value"),
    (grid(f"shape: [8], {ROWS}, values: §[1, 3, 256]"), "do not suit a grid"),
    (grid(f"shape: [8], {ROWS}, zero: 1".replace("grid", "§grid")), "cannot go"),
    (grid("shape: [32], §sign: {byte: 10, bits: 1, shape: [32]}"), "only with a grid"),
    (
        grid(
            f"shape: [8], {ROWS}, values: [1, 2, 3], §sign: {{byte: 4, bits: 2, shape: [32]}}"
        ),
        "must be 0 or 1",
    ),
    (codes("§q: {byte: 2, shape: [32]}"), "no width"),
    (codes("q: {byte: 2, bits: 2, shape: §[64]}"), "64 values, for 32"),
    (codes("q: {byte: 2, bits: 4, shape: [§24]}"), "not a power of two"),
    (codes("q: {byte: 2, bits: 4, shape: [32], strides: §[4, 8]}"), "do not suit"),
    (codes("q: {byte: 2, bits: 4, shape: [32], values: §[0, 1]}"), "the table of 4"),
    (codes("q: {byte: 2, bits: 4, shape: [32], signed: true, §zero: 8}"), "cannot go"),
    (codes("q: {byte: 2, bits: 4, §shap: [32]}"), "'shape'"),
    (FIELDS + "decode: d * §code", "undefined name"),
    (FIELDS + "decode: §row_max(q)", "no row op"),
    (FIELDS + DECODE + "§encode: {d: row_max(x)}", "nothing encodes the field 'q'"),
    (FIELDS + DECODE + "encode: {d: §abs(x), q: x}", "32 elements share each 'd'"),
    (FIELDS + DECODE + "gguf: §2", "is 'q4_0' already"),
]


@pytest.mark.parametrize(("text", "message"), MISTAKES)
def test_a_mistake_has_a_position(project, text, message):
    write("mine", HEAD + text.replace("§", ""))
    lines = (HEAD + text.partition("§")[0]).split("\n")
    status, output = project.run("lint")
    assert status == 1 and message in output, output
    assert f"mine.yaml:{len(lines)}:{len(lines[-1]) + 1}:" in output, output
