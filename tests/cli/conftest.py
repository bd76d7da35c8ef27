"""Runs the tool that the environment variable ABUT_TOOL names."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def tool():
    return str(Path(os.environ["ABUT_TOOL"]).resolve())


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
    return Path(os.environ["ABUT_DATA"]).resolve()


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch, tool):
    """Each test works in an empty folder."""
    monkeypatch.chdir(tmp_path)
