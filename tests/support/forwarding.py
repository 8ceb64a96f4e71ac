"""Builds C functions that call Python's."""

import ctypes
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

# On x86-64, structures that are passed by value arrive as the last six.
WORDS = 12
_SOURCE = """
int PyGILState_Ensure(void);
void PyGILState_Release(int), Py_DecRef(void *);
void *PyObject_CallFunction(void *, const char *, ...);
long PyLong_AsLong(void *);
void *targets[{count}];
// For timing. With 1 a function only gives 0, and with more it also stores that at a0.
long answers[{count}];

static long forward(int number, int gives_object, long failure, {declared}) {{
  if (answers[number] > 1) *(long *)a0 = answers[number];
  if (answers[number]) return 0;
  int state = PyGILState_Ensure();
  void *made = PyObject_CallFunction(targets[number], "{codes}", {words});
  long result = !made ? failure : gives_object ? (long)made : PyLong_AsLong(made);
  if (!gives_object) Py_DecRef(made);
  PyGILState_Release(state);
  return result;
}}
"""


def library_of(functions, name):
    """From each C name to a function, whether C takes its result as an object, and a result
    for when it raises. The exception then stays set, as Cython's callers expect.

    Each argument is a word, unless its annotation is a narrower type of ctypes.
    """
    words = [f"a{at}" for at in range(WORDS)]
    parts = {
        "declared": ", ".join(f"long {it}" for it in words),
        "words": ", ".join(words),
    }
    source = _SOURCE.format(count=len(functions), codes="l" * WORDS, **parts)
    for number, (each, (_, gives_object, failure)) in enumerate(functions.items()):
        call = f"forward({number}, {gives_object:d}, {failure}, {parts['words']})"
        source += f"long {each}({parts['declared']}) {{ return {call}; }}\n"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        command = (
            "gcc",
            "-shared",
            "-fPIC",
            "-xc",
            "-",
            f"-Wl,-Bsymbolic,-soname,{name}",
            "-o",
            path,
        )
        subprocess.run(command, input=source, text=True, check=True)
        library = ctypes.CDLL(str(path), ctypes.RTLD_GLOBAL)
    library.kept = [_given_words(function) for function, *_ in functions.values()]
    (ctypes.py_object * len(functions)).in_dll(library, "targets")[:] = library.kept
    library.answers_at = {it: at for at, it in enumerate(functions)}
    return library


@contextmanager
def answering(library, **answers):
    """These functions then take no time. See `answers` in the source."""
    table = (ctypes.c_long * len(library.kept)).in_dll(library, "answers")
    for name, answer in answers.items():
        table[library.answers_at[name]] = answer
    try:
        yield
    finally:
        table[:] = [0] * len(table)


def _given_words(function):
    inner = getattr(function, "__wrapped__", function)
    names = inner.__code__.co_varnames[: inner.__code__.co_argcount]
    kinds = [
        inner.__annotations__.get(it, ctypes.c_long) for it in names if it != "self"
    ]
    return lambda *words: function(
        *(kind(it).value for kind, it in zip(kinds, words, strict=False))
    )
