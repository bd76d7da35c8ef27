"""Options, help and the man page."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMANDS = ["pairs", "nearest", "draw", "fit"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Usage: abut COMMAND"),
        ("pears a.csv", "'pears' is not a command"),
        ("pairs", "needs a file"),
        ("nearest a.csv", "needs two files"),
        ("pairs a b c", "unexpected argument 'c'"),
        ("pairs - -", "only one of the files"),
        ("pairs a --fast", "unknown option '--fast'"),
        ("pairs a --within", "--within needs a value"),
        ("pairs a --within -1", "0 or more, not '-1'"),
        ("pairs a --within inf", "finite"),
        ("pairs a --within nan", "finite"),
        ("pairs a --within 1,5", "not '1,5'"),
        ("pairs a --within 1 --within 2", "too many times"),
        ("pairs a --min-iou 50", "from 0 to 1"),
        ("pairs a --threads 0", "from 1 to 256"),
        ("pairs a --shape cubes", "boxes, points or spheres"),
        ("pairs a --shape boxes,points", "there is one file"),
        ("pairs a --by x --by y", "there is one file"),
        ("pairs a --count --measures", "one number"),
        ("pairs a --id name -o out.npy", "row numbers, not names"),
        ("pairs a -o out.XLSX", "CSV or an array"),
        ("nearest a b -k -1", "whole number"),
        ("draw a -o out.png", "SVG"),
    ],
)
def test_bad_usage(abut, line, cause):
    done = abut(*shlex.split(line), status=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_unknown_kernels(abut):
    refusal = abut("pairs", "a", env={**os.environ, "ABUT_KERNELS": "mmx"}, status=2).stderr
    assert "plain, sse2, avx2, avx512 or neon" in refusal


def test_unreadable_input(abut):
    assert "cannot read nope.csv: No such file" in abut("pairs", "nope.csv", status=1).stderr
    assert "cannot read .: Is a directory" in abut("pairs", ".", status=1).stderr


def test_options_go_anywhere(abut, save):
    save("0,0,1,1\n2,0,3,1\n", "-odd name")
    assert abut("pairs", "--within=1", "--count", "--", "-odd name").stdout == "1\n"


def test_version(abut):
    assert re.fullmatch(r"abut \d+\.\d+\.\d+\n", abut("--version").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manuals_cover_every_option(abut, command):
    assert f"  {command} " in abut("--help").stdout
    text = abut(command, "--help").stdout
    assert text == abut("help", command).stdout
    manuals = [(ROOT / "cli/abut.1").read_text().replace("\\-", "-"), (ROOT / "docs/cli.md").read_text()]
    for option in re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", text, re.MULTILINE):
        assert all(option in manual for manual in manuals), option


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_are_good_usage(abut, command):
    """Those on files of the examples folder succeed; the others get as far as looking for their files."""
    for sample in ROOT.glob("examples/*.csv"):
        shutil.copy(sample, ".")
    examples = re.findall(r"^  abut (.*)", abut(command, "--help").stdout.split("Examples:")[1], re.MULTILINE)
    assert examples
    for example in examples:
        words = shlex.split(example, comments=True)
        lacks_a_file = "." in "".join(words[1:2]) and not Path(words[1]).exists()
        done = abut(*words, status=int(lacks_a_file))
        assert lacks_a_file == ("No such file" in done.stderr)
