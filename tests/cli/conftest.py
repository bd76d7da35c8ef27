"""Runs the tool that the environment variable ABUT_TOOL names."""

import os
import subprocess
from pathlib import Path

import pytest

STARTING_FOLDER = Path.cwd()


@pytest.fixture(scope="session")
def tool():
    return str(STARTING_FOLDER / os.environ["ABUT_TOOL"])


@pytest.fixture(scope="session")
def abut(tool):
    """Runs the tool, checks its exit status, and returns the finished process, with its output as text."""

    def run(*arguments, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 600, **options}
        done = subprocess.run([tool, *map(str, arguments)], check=False, encoding="utf-8", errors="replace", **options)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("ABUT_DATA"):
        pytest.skip("ABUT_DATA names no folder of real files")
    return STARTING_FOLDER / os.environ["ABUT_DATA"]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def save():
    """Writes text, with its line ends as they are, or bytes, and returns the name."""

    def write(content, name="input.csv"):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture
def pairs(abut, save):
    """The rows that `abut pairs` prints for this content, without the header."""

    def run(content, *options, name="input.csv"):
        return abut("pairs", save(content, name), *options).stdout.splitlines()[1:]

    return run


@pytest.fixture
def refusal(abut, save):
    """The message with which `abut pairs` refuses this content."""

    def run(content, *options, name="input.csv"):
        done = abut("pairs", save(content, name), *options, status=1)
        assert done.stdout == ""
        message = done.stderr.splitlines()[-1]
        assert message.startswith("abut: ")
        return message

    return run
