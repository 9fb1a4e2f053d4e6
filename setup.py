"""Compile the engine and the rules with mypyc, all or nothing: on any failure, plain Python is installed."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

COMPILED = ("engine/**/*.py", "games/*/rules/**/*.py", "lab/kernel/*.py")

# A newer compiler's new warning is no reason to fall back.
FLAGS = [
    "-fno-plt",
    "-fno-tree-vectorize",
    "-w",
    "-Wno-error",
    "-Wno-misleading-indentation",  # looking for it in one huge file takes as long as compiling it
]

# GCC builds the core twice: once to count the paths that some fights take, and once to optimise for those.
# The first build leaves out slow passes that come after the counters are placed.
COUNTING = [
    "-fprofile-generate",
    "--param=inline-unit-growth=0",
    "-fno-inline-functions-called-once",
    "-fno-tree-pre",
    "-fno-gcse",
    "-fno-schedule-insns2",
    "-fno-ipa-icf",
]
# The rules are many small functions, so inlining pays where they run often.
GUIDED = [
    "-fprofile-use",
    "-fno-tracer",
    "--param=max-inline-insns-auto=250",
    "--param=inline-unit-growth=300",
    "--param=large-function-growth=400",
]

# The generated C makes a call for each use of a list or a boxed float. These answer the usual case in place.
# PyErr_Occurred follows most calls, and the compiler need not read fields again after it.
# A short list keeps its memory when it shrinks, since most are filled again in the next round.
SHORTCUTS = """
PyObject *PyErr_Occurred(void) __attribute__((pure));
#ifndef Py_GIL_DISABLED
static inline int quick_type_check(PyObject *object, PyTypeObject *type) {
    return likely(Py_TYPE(object)->tp_base == type) || PyObject_TypeCheck(object, type);
}
static inline PyObject *quick_item(PyObject *list, int64_t place) {
    if (likely((uint64_t)place < (uint64_t)PyList_GET_SIZE(list))) return Py_NewRef(PyList_GET_ITEM(list, place));
    return CPyList_GetItemInt64(list, place);
}
static inline int quick_append(PyObject *list, PyObject *item) {
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (unlikely(size >= ((PyListObject *)list)->allocated)) return PyList_Append(list, item);
    ((PyListObject *)list)->ob_item[size] = Py_NewRef(item);
    Py_SET_SIZE((PyVarObject *)list, size + 1);
    return 0;
}
static inline int is_short_list(PyObject *list) {
    return PyList_CheckExact(list) && ((PyListObject *)list)->allocated <= 64;
}
static PyObject *quick_pop(PyObject *list, CPyTagged index) {
    Py_ssize_t size = PyList_GET_SIZE(list), place = CPyTagged_ShortAsSsize_t(index);
    if (!is_short_list(list) || !CPyTagged_CheckShort(index) || (size_t)place >= (size_t)size)
        return CPyList_Pop(list, index);
    PyObject **items = ((PyListObject *)list)->ob_item, *item = items[place];
    while (++place < size) items[place - 1] = items[place];
    Py_SET_SIZE((PyVarObject *)list, size - 1);
    return item;
}
static char quick_clear(PyObject *list) {
    if (!is_short_list(list)) return CPyList_Clear(list);
    for (Py_ssize_t size; (size = PyList_GET_SIZE(list)) > 0;) {
        PyObject *item = PyList_GET_ITEM(list, size - 1);
        Py_SET_SIZE((PyVarObject *)list, size - 1);
        Py_XDECREF(item);
    }
    return 1;
}
static inline double quick_float(PyObject *number) {
    return likely(PyFloat_CheckExact(number)) ? PyFloat_AS_DOUBLE(number) : PyFloat_AsDouble(number);
}
#undef PyObject_TypeCheck
#define PyObject_TypeCheck(object, type) quick_type_check((PyObject *)(object), type)
#define CPyList_GetItemInt64 quick_item
#define PyList_Append quick_append
#define CPyList_Pop quick_pop
#define CPyList_Clear quick_clear
#define PyFloat_AsDouble quick_float
#endif
"""

# Each pattern in the generated C, and what replaces it.
C_EDITS = {
    r'^#include "\S*__native_internal.*\n': r"\g<0>" + SHORTCUTS,
    # Half of the C runs once, on import, or only converts arguments. Optimising it takes long and gains nothing.
    r"^(?=char CPyDef_\w+__top_level__\(void\) \{)": '__attribute__((optimize("O0"), no_profile_instrument_function)) ',
    r"^(?=PyObject \*CPyPy_.*\{$)": "__attribute__((cold, noinline, no_profile_instrument_function)) ",
    # Plain Python may subclass a fighter or a fight, so mypyc tests at each reading that the field has been set. The
    # tests on numbers and flags go, and so do those in the games' own classes, whose constructors set every field.
    r"^    if \(unlikely\(\w+ == -113\) && !.*bitmap.*\n.* undefined.*\n    \}\n(    \w+ = )\w+ == -113;": r"\g<1>0;",
    r"^    if \(unlikely\(\w+ == 2\)\) \{\n +CPy_AttributeError.*\n.*\n    \}\n": "",
    r"^(.* = \(\(affray___games___.*\n).* == NULL\)\) \{\n +CPy_AttributeError.*\n.*\n    \}\n": r"\1",
    # A list is held while its length is read, although nothing can free it in between.
    r"^ +CPy_INCREF(?:_NO_IMM)?\((\w+)\);\n((?:CPyL\d+: ;\n)?.*\1 \+ offsetof.*ob_size.*\n.*\n)"
    r" +CPy_DECREF(?:_NO_IMM)?\(\1\);\n": r"\2",
}


def give_up(reason: object) -> None:
    if os.environ.get("AFFRAY_COMPILE") == "require":
        raise SystemExit(f"affray: the core could not be compiled: {reason}")
    print(f"affray: installing as plain Python, which simulates more slowly ({str(reason)[:200]})", file=sys.stderr)


def extensions() -> list[Extension]:
    # An editable install stays plain, so that no stale binary hides an edit.
    if os.environ.get("AFFRAY_COMPILE") == "no" or not {"bdist_wheel", "build_ext", "build"} & set(sys.argv):
        return []
    files = [path for pattern in COMPILED for path in sorted(Path("src/affray").glob(pattern))]
    try:
        from mypyc.build import mypycify

        options = ["--config-file=", "--follow-imports=skip", "--cache-dir=build/mypy"]
        sources = [path.as_posix() for path in files if path.stem != "__init__"]
        return mypycify(options + sources, opt_level="2", debug_level="0", group_name="affray._core")
    except (Exception, SystemExit) as error:
        give_up(error)
        return []


def tune(source: Path) -> None:
    """Edit the generated C. Only speed depends on this, so an edit that finds no place fails the build only in CI."""
    code = source.read_text(encoding="utf-8")
    if SHORTCUTS not in code:
        for place, replacement in C_EDITS.items():
            code, found = re.subn(place, replacement, code, flags=re.MULTILINE)
            if not found and os.environ.get("CI"):
                raise RuntimeError(f"the generated C has no match for {place}")
        source.write_text(code, encoding="utf-8")


class AllOrNothing(build_ext):
    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "unix":
            return super().build_extensions()
        core = self.extensions[0]
        for extension in self.extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
        tune(Path(core.sources[0]))
        if not self.is_gcc():
            return super().build_extensions()
        flags, self.force = core.extra_compile_args, True
        core.extra_compile_args, core.extra_link_args = flags + COUNTING, COUNTING[:1]
        super().build_extensions()
        core.extra_compile_args, core.extra_link_args = flags + GUIDED if self.train() else flags, []
        return self.build_extension(core)

    def is_gcc(self) -> bool:
        """By its macros, since `gcc` is clang on macOS."""
        command = [*self.compiler.compiler_so, "-dM", "-E", "-x", "c", os.devnull]
        macros = subprocess.run(command, capture_output=True, text=True).stdout
        return "__GNUC__" in macros and "__clang__" not in macros

    def train(self) -> bool:
        """Play the training fights on what has been built. Only speed depends on this, so it fails only in CI."""
        for counts in Path(self.build_temp).rglob("*.gcda"):
            counts.unlink()
        self.run_command("egg_info")  # the games are found by their entry points
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree("src", folder, dirs_exist_ok=True)
            shutil.copytree(self.build_lib, folder, dirs_exist_ok=True)
            variables = os.environ | {"XDG_CACHE_HOME": folder}  # a build leaves nothing in the user's cache
            played = subprocess.run([sys.executable, "-m", "affray.lab.training"], cwd=folder, env=variables)
        trained = played.returncode == 0 and any(Path(self.build_temp).rglob("*.gcda"))
        if not trained and os.environ.get("CI"):
            raise RuntimeError("the training fights could not be played")
        return trained

    def run(self) -> None:
        self.parallel = True  # each module's small stub is built beside the core
        try:
            super().run()
        except Exception as error:
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []
            give_up(error)


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
