"""The manual's examples run as they stand, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.command import environment

from affray.encounters import Adventure, any_from_text

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name(page):
    return page.relative_to(ROOT).with_suffix("").as_posix().removeprefix("docs/")


def blocks(language):
    return [
        pytest.param(found[1], id=f"{name(page)}-{number}")
        for page in PAGES
        for number, found in enumerate(re.finditer(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S))
        if language != "yaml"
        or (re.search(r"^game:", found[1], re.M) and re.search(r"^(sides|stages):", found[1], re.M))
    ]


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command, cwd=folder, env=environment(PATH=path), stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("commands", blocks("sh"))
def test_commands_in_the_manual_succeed(commands, tmp_path):
    run(["bash", "-e", "-c", commands], tmp_path)


@pytest.mark.parametrize("program", blocks("python"))
def test_programs_in_the_manual_succeed(program, tmp_path):
    (tmp_path / "example.py").write_text(program, "utf-8")
    run([sys.executable, "example.py"], tmp_path)


@pytest.mark.parametrize("text", blocks("yaml"))
def test_encounters_in_the_manual_load(text):
    loaded = any_from_text(text)
    assert loaded.stages if isinstance(loaded, Adventure) else len(loaded.sides) >= 2


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\(([^):#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [(file, part) for file, part in links if part not in anchors(page.parent / (file or page.name))] == []
