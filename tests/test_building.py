"""The build is all or nothing. It is tried on a tiny tree, as the real one takes minutes."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def build(folder, training=None, **variables):
    (folder / "src/affray/engine").mkdir(parents=True)
    for name in ("__init__.py", "engine/__init__.py", "engine/one.py", "engine/two.py"):
        (folder / "src/affray" / name).write_text("def half(value: int) -> int:\n    return value // 2\n")
    if training is not None:
        (folder / "src/affray/lab").mkdir()
        (folder / "src/affray/lab/training.py").write_text(training)
    for name in ("setup.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    command = [sys.executable, "-c", "from setuptools.build_meta import build_wheel; build_wheel('dist')"]
    variables = os.environ | {"AFFRAY_COMPILE": "", "CI": ""} | variables
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)


@pytest.mark.skipif(os.name == "nt" or not shutil.which("cc"), reason="needs a POSIX shell and a C compiler")
def test_a_compiler_that_fails_halfway_leaves_plain_python(tmp_path):
    compiler = tmp_path / "cc"
    compiler.write_text(f'#!/bin/sh\ncase "$*" in *two.c*) exit 1;; esac\necho >> {tmp_path}/used\nexec cc "$@"\n')
    compiler.chmod(0o755)
    done = build(tmp_path, CC=str(compiler))
    assert (done.returncode, (tmp_path / "used").exists()) == (0, True)
    assert "installing as plain Python" in done.stderr
    with zipfile.ZipFile(next((tmp_path / "dist").iterdir())) as wheel:
        assert "affray/engine/two.py" in wheel.namelist()
        assert [name for name in wheel.namelist() if name.endswith(".so")] == []


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gcc"), reason="needs GCC")
@pytest.mark.parametrize(("training", "guided"), [("import affray.engine.one", True), ("raise SystemExit(1)", False)])
def test_the_core_is_optimised_for_its_training_and_is_still_compiled_if_that_fails(tmp_path, training, guided):
    compiler = tmp_path / "cc"
    compiler.write_text(f'#!/bin/sh\necho "$*" >> {tmp_path}/used\nexec gcc "$@"\n')
    compiler.chmod(0o755)
    done = build(tmp_path, training, CC=str(compiler), AFFRAY_COMPILE="require")
    assert done.returncode == 0
    *_, last = [line for line in (tmp_path / "used").read_text().splitlines() if " -c " in line]
    assert ("-fprofile-use" in last, "-fprofile-generate" in last) == (guided, False)
    with zipfile.ZipFile(next((tmp_path / "dist").iterdir())) as wheel:
        (core,) = [name for name in wheel.namelist() if "__mypyc" in name]
        assert b"libgcov" not in wheel.read(core)


@pytest.mark.skipif(os.name == "nt", reason="CC does not choose the compiler there")
def test_a_build_that_must_be_compiled_fails_without_a_compiler(tmp_path):
    done = build(tmp_path, CC="no-such-compiler", AFFRAY_COMPILE="require")
    assert done.returncode != 0
    assert "could not be compiled" in done.stderr


def with_their_needs(requirements):
    for requirement in map(Requirement, requirements):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            yield canonicalize_name(requirement.name)
            yield from with_their_needs(requires(requirement.name) or [])


def test_the_training_plays_with_only_the_libraries_that_the_build_asks_for(tmp_path):
    script = """
import sys
before = set(sys.modules)
from affray.lab import training
training.CASTS, training.FIGHTS, training.FIGHTS_ON_A_MAP, training.RUNS = 1, 1, 1, 1
training.CROWD, training.CROWDED_FIGHTS = 2, 1
training.train()
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""
    variables = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    loaded = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True, check=True)
    homes = packages_distributions()
    used = {canonicalize_name(home) for module in loaded.stdout.split() for home in homes.get(module, [])}
    asked = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    assert "pydantic" in used
    assert used - {"affray"} <= set(with_their_needs(asked))
