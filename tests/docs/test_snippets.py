"""Runs every snippet in the manual. ABUT_TOOL names the tool, and ABUT_LIBRARY the static library.

A `c` block is a whole program, and a `python` block a script, or a doctest if it has `>>>`. A `text` block straight
after either is its output. A `console` block holds `$ ` commands with their output; each must succeed, unless it shows
its errors with `2>&1`. The blocks of a page run in order, in one folder that holds a copy of examples/.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(
    r"^```(?P<language>c|python|console)\n(?P<code>.*?)^```$(?:\s*^```text\n(?P<output>.*?)^```$)?",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
PAGES = [page for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]) if BLOCK.search(page.read_text())]


def run(command, place, may_fail=False):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, check=False)
    assert may_fail or done.returncode == 0, f"{place}\n{done.stdout}{done.stderr}"
    return done.stdout


def run_c(code, place, library):
    Path("snippet.c").write_text(code)
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include"]
    run(["cc", *flags, "snippet.c", library, "-lm", "-pthread", "-o", "snippet"], place)
    return run(["./snippet"], place)


def run_python(code, place):
    name = "snippet.txt" if ">>>" in code else "snippet.py"
    Path(name).write_text(code)
    return run([sys.executable, *(["-m", "doctest"] if ">>>" in code else []), name], place)


def run_console(session, place):
    before, *parts = COMMAND.split(session)
    assert not before, f"{place}: a console block starts with a command"
    for command, expected in zip(parts[::2], parts[1::2], strict=True):
        output = run(["bash", "-c", command], f"{place}: {command}", may_fail="2>&1" in command)
        assert output == expected, f"{place}: {command}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_snippets(page, tmp_path, monkeypatch):
    library = Path(os.environ["ABUT_LIBRARY"]).resolve()
    monkeypatch.setenv("PATH", str(Path(os.environ["ABUT_TOOL"]).resolve().parent), prepend=os.pathsep)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    text = page.read_text()
    for block in BLOCK.finditer(text):
        line = 1 + text.count("\n", 0, block.start())
        place, code = f"{page.name}:{line}", block["code"]
        if block["language"] == "console":
            run_console(code, place)
            continue
        output = run_c(code, place, library) if block["language"] == "c" else run_python(code, place)
        if block["output"] is not None:
            assert output == block["output"], place


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
