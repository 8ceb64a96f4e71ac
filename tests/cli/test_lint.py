import json
import os
from pathlib import Path

import jsonschema
import pytest
import yaml

from lanefuse.cli import compilers
from lanefuse.cli.toolkit import find_ptxas
from lanefuse.generator.sources import ROOT

from ..support import rigs


def test_a_new_spec_lints_and_runs_and_replaces_nothing(project):
    assert project.run("new my_op")[0] == 0
    assert project.run("lint") == (0, "1 spec, no problems\n")
    assert project.run("check my_op.yaml --device cpu")[0] == 0
    Path("my_op.yaml").write_text("mine")
    assert project.run("new my_op")[0] == 1 and Path("my_op.yaml").read_text() == "mine"
    assert project.run("new My-Op")[0] == 2


def test_every_error_comes_with_its_line_and_a_suggestion(project):
    project.add("first", "expr: sigmiod(x)")
    project.add("second", "acuracy: {ulp: 1}\nexpr: y")
    status, output = project.run("lint")
    assert status == 1
    assert output.splitlines()[:4] == [
        "specs/first.yaml:5:7: error: undefined op 'sigmiod'",
        "  | expr: sigmiod(x)",
        "  |       ^",
        "  remedy: did you mean 'sigmoid'?",
    ]
    assert "did you mean 'accuracy'?" in output and "2 specs, 3 problems" in output
    assert project.run("lint --format github specs/first.yaml")[1].startswith(
        "::error file=specs/first.yaml,line=5,col=7::undefined op 'sigmiod'%0Adid you"
    )


SNIPPETS = {
    "llvm": ("$t = fneg $F $x", "$out = fadd $F $t"),
    "ptx": ("neg.$F $out, $x;", "nag.$F $out, $out;"),
    "glsl": ("$F $t = -$x;", "nag($t)"),
}


@pytest.mark.parametrize("language", SNIPPETS)
def test_a_compilers_complaint_points_at_the_yaml_line(project, language):
    if language == "glsl":
        rigs.require("vulkan")
    if language == "ptx" and not find_ptxas():
        rigs.skip_or_fail(rigs.Missing("needs ptxas"))
    project.add(
        "mine", "lanes:\n  {}: |\n    {}\n    {}".format(language, *SNIPPETS[language])
    )
    status, output = project.run("lint")
    assert status == 1 and output.startswith("specs/mine.yaml:8:5: error: ")
    assert "refuses this in float32" in output


def test_a_snippet_is_tried_in_every_lane_type(project):
    project.add("mine", "lanes: {llvm: '$out = fmul $F $x, splat (float 2.0)'}")
    assert "refuses this in float64" in project.run("lint")[1]
    assert project.run("generate specs --out my_ops")[0] == 1


def test_msl_goes_to_xcrun_where_there_is_one(project, monkeypatch):
    tool = Path("xcrun").absolute()
    tool.write_text(
        '#!/bin/sh\n! grep -q nag "$3" || { echo "$3:3:1: error: no nag"; exit 1; }'
    )
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tool.parent), prepend=os.pathsep)
    monkeypatch.setattr(
        compilers, "_has_metal_compiler", compilers._has_metal_compiler.__wrapped__
    )
    project.add("mine", "lanes:\n  msl: |\n    $F $t = -$x;\n    nag($t)")
    assert (
        "mine.yaml:8:5: error: Metal refuses this in float32: no nag"
        in project.run("lint")[1]
    )


@pytest.mark.thorough
def test_the_built_in_snippets_pass_their_compilers(project):
    assert project.run(f"lint {ROOT / 'specs'}")[0] == 0


def test_one_file_finds_the_specs_that_it_calls(project):
    project.add("specs/a/outer.yaml", "expr: inner(x)")
    project.add("specs/b/inner.yml")
    project.add("specs/b/broken.yaml", "nonsense: 1")
    assert project.run("lint specs/a/outer.yaml")[0] == 0
    assert "no such file" in project.run("lint missing.yaml")[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 4", "format 4 is newer"),
        ("python: {operator: '-'}", "only a built-in op"),
        ("expr: scale_by_exp2(x, 1)", "undefined op"),
        ("#" * 1_000_001, "over 1 MB"),
        ("let: " + "[" * 900_000, "nesting"),
        ("let: [" + "1," * 400_000 + "]", "10000 values"),
        (
            "let:\n  a0: &a0 [1, 1]\n"
            + "".join(f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "aliases",
        ),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_refused(project, text, message):
    project.add("mine", text)
    status, output = project.run("lint")
    assert status == 1 and message in output


def test_the_schema_takes_every_built_in_spec_and_no_unknown_key(project):
    validator = jsonschema.Draft202012Validator(json.loads(project.run("schema")[1]))
    for path in (ROOT / "specs").rglob("*.yaml"):
        spec = yaml.safe_load(path.read_text())
        validator.validate(json.loads(json.dumps(spec)))
    assert not validator.is_valid(spec | {"colour": "red"})
    schema = validator.schema
    for form in schema["then"], schema["else"], *schema["$defs"].values():
        assert all("description" in each for each in form["properties"].values())
    plain = {"op": "A", "doc": "A.", "inputs": ["x"], "eager": "x"}
    assert validator.is_valid(plain | {"result": "to", "attrs": {"to": "dtype"}})
    for slip in {"result": "flaot32"}, {"lanes": {"llvm": {"float if avx3": "-"}}}:
        assert not validator.is_valid(plain | slip)


def test_the_pre_commit_hook_runs_the_linter(project):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    project.add("mine", "expr: y")
    assert (
        project.run(f"{hook['entry'].removeprefix('lanefuse')} specs/mine.yaml")[0] == 1
    )


def test_a_named_pipe_gets_a_message_and_no_wait(project):
    project.add("mine", "expr: op(x)")
    os.mkfifo("specs/op.yaml")
    for line in ("lint", "lint specs/mine.yaml", "generate specs --out my_ops"):
        status, output = project.run(line)
        assert status == 1 and "op.yaml" in output and "not a regular file" in output
