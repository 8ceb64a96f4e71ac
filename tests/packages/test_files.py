"""A package's files, as compilers, linkers and build systems meet them."""

import json
import re
import shutil

import numpy as np
import pytest

import lanefuse as lf

from ..support.packages import tools
from ..support.processes import run_python

X = np.ones((2, 8), np.float32)
GPUS = {"cuda": "ptx", "vulkan": "glsl", "metal": "msl"}
PROGRAM = """
#include <stdio.h>
#include "twice.h"
#include "negated.h"

int main(void) {
  float x[] = {1, 2, 3}, y[3];
  int64_t shape[] = {1, 3};
  DLTensor a = {x, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, NULL, 0}, b = a;
  b.data = y;
  if (twice(&a, &b) || negated(&b, &a)) return 1;
  printf("%g %g %g: %s", x[0], x[1], x[2], twice_error(twice(NULL, &b)));
  return 0;
}
"""
PRINTED = "-2 -4 -6: x, its data or its shape is a null pointer"


@lf.fuse(dynamic=True)
def twice(x):
    """Doubles x."""
    return x * 2


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two packages, of which one is for every backend."""
    made = tmp_path_factory.mktemp("packages") / "a b é"
    twice.export(made, X, backends=["llvm", *GPUS.values()])
    lf.fuse(lambda x: -x, dynamic=True).export(made, X, name="negated")
    return made


def contents(folder):
    return {
        it.relative_to(folder): it.is_file() and it.read_bytes()
        for it in folder.rglob("*")
    }


def real_dlpack(version, folder):
    """The system's old header, CuPy's, or CuPy's with what a later one might add."""
    if version == "system":
        return tools.system_header("dlpack/dlpack.h")
    cupy = tools.wheel_file("cupy/_core/include/cupy/_dlpack/dlpack.h")
    if version == "cupy":
        return cupy
    start, ending, rest = cupy.read_text().rpartition("#endif")
    start = start.replace("} DLDeviceType;", "kDLLater = 30,\n} DLDeviceType;")
    later = "typedef struct { DLTensor *tensor; char is[kDLLater]; } DLLater;\n"
    (path := folder / "later.h").write_text(start + later + ending + rest)
    return path


@pytest.mark.parametrize("language", ["c99", "c17", "c++11", "c++20"])
@pytest.mark.parametrize("version", [None, "system", "cupy", "later"])
@pytest.mark.thorough
def test_the_headers_stand_alone_and_beside_any_dlpack(
    folder, tmp_path, language, version
):
    real = [f'#include "{real_dlpack(version, tmp_path)}"'] if version else []
    ours = [f'#include "{path.name}"' for path in sorted(folder.glob("*.h"))]
    # There is one DLTensor, wherever dlpack.h comes.
    before = ["int32_t use(DLTensor *x);"]
    after = [
        "int size[sizeof(DLTensor) == 48 && kDLMetal == 8 && kDLBfloat == 4 ? 1 : -1];",
        "int32_t (*pointer)(const DLTensor *, DLTensor *) = twice;",
        "int32_t use(DLTensor *x) { x->device.device_type = kDLCPU; return negated(x, x); }",
    ]
    if version:
        after.append("int32_t own(DLManagedTensor *x) { return use(&x->dl_tensor); }")
    if version == "later":
        after.append("int32_t later(DLLater *x) { return use(x->tensor); }")
    kind = "-x", language.rstrip("0123456789"), f"-std={language}"
    for at in (0, 1, len(ours)) if version else (0,):
        first = [*ours[:at], *before] if at else []
        lines = [*first, *real, *ours, *real, *after, ""]
        (source := tmp_path / "use").write_text("\n".join(lines))
        options = *tools.STRICT, *kind, "-fsyntax-only", "-I", folder
        assert not tools.run(tools.compiler_for(language), *options, source)


def test_the_header_documents_each_argument(folder):
    header = (folder / "twice.h").read_text()
    assert (
        " * Doubles x.\n *\n *   x       float32[n0, n1]\n *   result  float32[n0, n1], written\n"
        in header
    )
    assert "int32_t twice(const DLTensor *x, DLTensor *result);" in header


@pytest.mark.parametrize("has_vulkan", [False, True])
def test_cmake_links_two_packages_and_the_vulkan_one(folder, tmp_path, has_vulkan):
    if has_vulkan:
        tools.system_header("vulkan/vulkan.h")
    (tmp_path / "main.c").write_text(PROGRAM)
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        project(use C)
        find_package(twice REQUIRED)
        find_package(twice REQUIRED)
        find_package(negated REQUIRED)
        add_executable(use main.c)
        target_link_libraries(use twice::twice negated::negated {'twice::vulkan' * has_vulkan})
    """)
    tools.run(
        "cmake",
        "-S",
        tmp_path,
        "-B",
        tmp_path / "build",
        f"-DCMAKE_PREFIX_PATH={folder}",
        f"-DCMAKE_DISABLE_FIND_PACKAGE_Vulkan={not has_vulkan}",
    )
    tools.run("cmake", "--build", tmp_path / "build")
    assert tools.run(tmp_path / "build/use") == PRINTED


def test_pkg_config_finds_a_package_that_has_moved(folder, tmp_path):
    moved = shutil.copytree(folder, tmp_path / "moved")
    flags = tools.run(
        "pkg-config", "--cflags", "--libs", "twice", "negated", PKG_CONFIG_PATH=moved
    )
    (tmp_path / "main.cpp").write_text(PROGRAM)
    tools.run("g++", "main.cpp", *flags.split(), "-o", "use", cwd=tmp_path)
    assert tools.run(tmp_path / "use") == PRINTED


def test_the_library_can_be_shared_and_needs_only_the_c_library(folder, tmp_path):
    whole = "-Wl,--whole-archive", *folder.glob("*.a"), "-Wl,--no-whole-archive"
    strictly = "-nodefaultlibs", "-Wl,--no-undefined,--fatal-warnings,-z,text"
    linking = *strictly, *whole, "-lc", "-lm", "-lpthread"
    tools.run("gcc", "-shared", *linking, "-o", tmp_path / "both.so")
    defined = tools.run(
        "nm", "-D", "--defined-only", "-j", tmp_path / "both.so"
    ).split()
    assert len(defined) == 14 and all(
        it.startswith(("twice", "negated")) for it in defined
    )


@pytest.mark.parametrize(
    ("target", "processor"), [("aarch64-macos", "arm64"), ("x86_64-macos", "x86_64")]
)
@pytest.mark.thorough
def test_a_library_for_macos_links(tmp_path, target, processor):
    """Against a list of the functions that it may take from the system."""
    twice.export(tmp_path, X, target=target)
    lf.fuse(lambda x: lf.softmax(lf.cast(x, "float16"))).export(
        tmp_path, X, name="other", target=target
    )
    allowed = """
        malloc free getenv strtol atexit pow sysconf memcpy memset bzero __bzero __chkstk_darwin sched_yield
        clock_gettime pthread_atfork pthread_create pthread_join pthread_sigmask sigfillset
        pthread_mutex_init pthread_mutex_lock pthread_mutex_unlock
        pthread_cond_init pthread_cond_wait pthread_cond_broadcast
    """
    loose = [f"-U_{each}" for each in allowed.split()] + ["-Udyld_stub_binder"]
    needed = "-u", "_twice", "-u", "_other"
    system = "-arch", processor, "-platform_version", "macos", "11.0", "11.0"
    loose = [part for each in loose for part in (each[:2], each[2:])]
    libraries = "libtwice.a", "libother.a"
    tools.run(
        "ld64.lld-14",
        "-dylib",
        "-fatal_warnings",
        *system,
        *needed,
        *loose,
        *libraries,
        "-o",
        "both",
        cwd=tmp_path,
    )
    assert b"twice" in (tmp_path / "both").read_bytes()


@pytest.mark.parametrize("gpu", GPUS)
def test_the_manifest_lists_each_kernel(folder, gpu):
    own = folder / f"twice_{gpu}"
    manifest = json.loads((own / "manifest.json").read_text())
    assert (manifest["format"], manifest["package"], manifest["backend"]) == (
        1,
        "twice",
        gpu,
    )
    x = {"name": "x", "role": "input", "dtype": "float32", "shape": ["n0", "n1"]}
    result = x | {"name": "result", "role": "result"}
    assert manifest["functions"] == [{"name": "twice", "parameters": [x, result]}]
    listed = {path for each in manifest["kernels"] for path in each["files"].values()}
    assert listed == {each.name for each in own.glob("kernel_*")}
    assert ["mul_scalar"] in (each["ops"] for each in manifest["kernels"])
    for path in listed if gpu == "vulkan" else ():
        tools.run("spirv-val", "--target-env", "vulkan1.2", own / path)


@pytest.mark.thorough
def test_exporting_is_deterministic_and_runs_no_program(tmp_path):
    code = """
        import os, numpy as np, lanefuse as lf
        os.environ["PATH"] = ""
        def f(x, gain, at):
            x[at] += 1
            return lf.rms_norm(x, gain), lf.sum(x[:, 1:])
        example = np.ones((3, 8), "float32"), np.ones(8, "float32"), 1
        lf.fuse(f).export(os.environ["FOLDER"], *example, name="same", backends=["llvm", "ptx", "msl"])
        lf.fuse(lambda x: lf.sum(x, 0), dynamic=True).export(os.environ["FOLDER"], example[0], name="all", backends="ptx")
    """
    for seed in "1", "2":
        run_python(
            code,
            PYTHONHASHSEED=seed,
            LANEFUSE_NUM_THREADS=seed,
            FOLDER=str(tmp_path / seed),
        )
    assert contents(tmp_path / "1") == contents(tmp_path / "2") != {}


def test_an_export_replaces_only_its_own_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    twice.export(tmp_path, X, backends=["ptx", "msl"])
    files = twice.export(tmp_path, X[0], backends=["msl"])
    assert {it for it in tmp_path.rglob("*") if it.is_file()} == {
        *files,
        tmp_path / "notes.txt",
    }
    assert not (tmp_path / "twice_cuda").exists()

    header = tmp_path / "twice_metal.h"
    header.write_text(header.read_text() + "/* mine */")
    before = contents(tmp_path)
    with pytest.raises(
        FileExistsError, match=r"twice_metal\.h is not as lanefuse wrote it"
    ):
        twice.export(tmp_path, X, backends=["msl"])
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing", [0, 3, 7])
@pytest.mark.parametrize("is_new", [True, False])
def test_a_failed_export_leaves_the_folder_as_it_was(
    tmp_path, monkeypatch, failing, is_new
):
    folder = tmp_path / "deep/er"
    if not is_new:
        twice.export(folder, X[0], backends=["msl"])
    before, rename, moves = contents(tmp_path), type(folder).rename, []

    def flaky(source, target):
        moves.append(target)
        if len(moves) == failing + 1:
            raise OSError("the disk is full")
        return rename(source, target)

    monkeypatch.setattr(type(folder), "rename", flaky)
    with pytest.raises(OSError, match="disk is full"):
        twice.export(folder, X, backends=["ptx"])
    assert contents(tmp_path) == before


def test_what_cannot_be_exported_is_refused_with_its_line(tmp_path):
    def ordered(x):
        return lf.sort(x)

    def precise(x):
        return lf.exp(lf.cast(x, "float64"))

    def counted(x):
        return lf.cast(x, "float64")

    for function, backend, words in (
        (counted, "msl", "cast has no msl kernel for .*, and runs through NumPy"),
        (ordered, "llvm", "sort_rows is a call into the arrays' own library"),
        (precise, "msl", "exp needs float64 arithmetic, which msl kernels lack"),
    ):
        line = function.__code__.co_firstlineno + 1
        with pytest.raises(
            ValueError, match=rf"{words}.*test_files\.py, line {line}\)"
        ):
            lf.fuse(function).export(
                tmp_path, X, backends=["ptx"] * (backend == "msl") + [backend]
            )
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (abs, {"name": "my-op"}, "is no name for C"),
        (abs, {"name": "../up"}, "is no name for C"),
        (lambda x: x + 1, {}, "'<lambda>' is no name for C"),
        (abs, {}, "C already has a use for the name 'abs'"),
        (abs, {"name": "class"}, "C already has a use"),
        (abs, {"name": "fine", "backends": []}, "at least one backend"),
        (abs, {"name": "fine", "backends": ["opencl"]}, "opencl"),
        (abs, {"name": "fine", "target": "riscv"}, "there is no target 'riscv'"),
        (lambda x: None, {"name": "fine"}, "returns no array"),
        (lambda x: (x, "text"), {"name": "fine"}, "result/1 is of type str"),
    ],
)
def test_a_mistake_is_named(tmp_path, function, options, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        lf.fuse(function).export(tmp_path, X, **options)
    assert contents(tmp_path) == {}


def test_names_and_docs_stay_text(tmp_path):
    odd = '*/ #error "\\\n??/\n/* ${x} %s \0 \u202e é \\'

    def function(int, options, named, label):
        return {odd: int + options + named[odd] + named["errno"]}

    function.__doc__ = odd
    example = X, X, {odd: X, "errno": X}, odd
    lf.fuse(function).export(tmp_path, *example, name="odd", backends=["llvm", "msl"])
    source = """
    #include <errno.h>
    #include <stdio.h>
    #include "odd.h"
    #include "odd_metal.h"
    int main(void) {
      const char *name;
      for (int at = 0; odd_describe(at, &name, NULL); at++) printf("%.9s|", name);
      return 0;
    }
    """
    program = tools.c_program(tmp_path, source, "-std=c99")
    assert tools.run(program) == "int|options|named/*/ |named/err|result/*/|"
    tools.run(
        "gcc", *tools.STRICT, "-std=c99", "-fsyntax-only", tmp_path / "odd_metal.c"
    )
    manifest = json.loads((tmp_path / "odd_metal/manifest.json").read_text())
    assert manifest["functions"][0]["parameters"][2]["name"] == f"named/{odd}"
