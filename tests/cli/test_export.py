import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from lanefuse.cli import main

from ..support.packages import tools


def export(line):
    result = CliRunner().invoke(
        main, ["export", *shlex.split(line)], catch_exceptions=False
    )
    return result.exit_code, result.output


def declared(header):
    """The functions, without their companions."""
    found = re.findall(
        r"\*/\nint32_t (\w+)\(([^)]*)\);\n\n/\* The same, with o",
        Path(header).read_text(),
    )
    return {name: re.findall(r"(\w+)(?:,|$)", parameters) for name, parameters in found}


def test_a_users_spec_and_a_built_in_op_run_from_c(project):
    project.add("halve", "expr: x * 0.5", "x * 0.5", doc="Half */ of x.")
    status, output = export(
        "specs add --dtype float32 --dtype float64 --rank 1 --out ops"
    )
    assert status == 0, output
    assert [*declared("ops/ops.h")] == [
        f"ops_{op}_float{bits}_1d" for op in ("halve", "add") for bits in (32, 64)
    ]
    assert " * Half * / of x." in Path("ops/ops.h").read_text()
    source = """
    #include <stdio.h>
    #include "ops.h"
    int main(void) {
      double x[] = {2, 4, 6}, y[3];
      DLTensor a = {x, {kDLCPU, 0}, 1, {kDLFloat, 64, 1}, &(int64_t){3}, NULL, 0}, b = a;
      b.data = y;
      if (ops_halve_float64_1d(&a, &b) || ops_add_float64_1d(&a, &b, &b)) return 1;
      printf("%g %g %g; %s", y[0], y[1], y[2], ops_error(ops_halve_float32_1d(&a, &b)));
    }
    """
    assert (
        tools.run(tools.c_program("ops", source))
        == "3 6 9; x must have the dtype float32"
    )


def test_functions_gradients_and_ops_with_examples(project):
    Path("helpers_ops.py").write_text("SCALE = 3\n")
    Path("model.py").write_text(
        "import lanefuse as lf, helpers_ops\n"
        "block = lf.fuse(lambda x, pair: x * pair[0] + pair[1] * helpers_ops.SCALE)\n"
        "slope = lf.grad(lambda x: lf.sum(x * x))\n"
    )
    subjects = (
        "'model.py:block(float32[4, 8], [float32[8], 0.5])' 'model.py:slope(float32[8])'"
        " 'halves=cast(float32[8], float16)' 'max(int32[8, 3], axis=0)' rms_norm"
    )
    status, output = export(f"{subjects} --backend cuda --out 'my folder' --name net")
    assert status == 0, output
    found = declared("my folder/net_cuda.h")
    assert {name: " ".join(it[2:]) for name, it in found.items()} == {
        "net_block_cuda": "x pair_0 pair_1 result",
        "net_slope_cuda": "x result",
        "halves_cuda": "x result",
        "net_max_cuda": "x result",
        "net_rms_norm_float32_2d_cuda": "x gamma eps result",
    }
    header = Path("my folder/net_cuda.h").read_text()
    for line in (
        "x       float32[4, 8]",
        "result  int32[n1], written",
        "gamma   float32[n1 or 1]",
    ):
        assert line in header


@pytest.mark.parametrize(
    ("subject", "message"),
    [
        ("sillu", "there is no file or op 'sillu'; did you mean 'silu'?"),
        ("'sort(float32[4])'", "is a call into the arrays' own library"),
        ("q4_0", "for a block type, export 'matvec(q4_0[8, 256], q8_0[256])'"),
        ("row_dot", "row_dot is no public op"),
        ("bitwise_and --dtype float32", "bitwise_and"),
        ("silu silu", "two things in the package would be named ops_silu_float32_2d"),
        (
            "'silu(float33[4])'",
            "cannot read the example (float33[4]): dtype float33 is not",
        ),
        ("'silu(float32[4)'", "cannot read the example"),
        ("'add(float32[4], float32[5])'", "(4,) and (5,)"),
        ("math:nothing()", "math has no function nothing"),
        ("math:sqrt", "give an example of its arguments"),
        ("missing.py:f()", "missing.py"),
        ("silu --name my-ops", "'my-ops' is no name for C"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(project, subject, message):
    status, output = export(f"{subject} --out ops")
    assert status and message in output and not Path("ops").exists()
