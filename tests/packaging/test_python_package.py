"""Each way to install gives a working package, with no C++ compiler and nothing but NumPy beside it."""

import sys
import zipfile
from pathlib import Path

import pytest

USE = "import abut; print(abut.pairs([[0, 0, 2, 2], [5, 5, 6, 6], [1, 1, 3, 3]]).tolist())"


@pytest.fixture(autouse=True)
def no_cpp_compiler(monkeypatch):
    monkeypatch.setenv("CXX", "/bin/false")


def install_and_use(run, requirement):
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", requirement)
    assert run("venv/bin/python", "-c", USE) == "[[0, 2]]\n"
    installed = {line.partition("==")[0] for line in run("venv/bin/pip", "list", "--format=freeze").split()}
    assert installed - {"pip", "setuptools"} == {"abut", "numpy"}


def test_from_a_folder(run, source):
    install_and_use(run, source)


def test_from_a_git_url(run, source):
    install_and_use(run, f"git+{source.as_uri()}")


def test_from_a_wheel_built_from_the_source_archive(run, source):
    run(sys.executable, "-m", "build", "--outdir", "dist", source)
    (wheel,) = Path("dist").glob("abut-*-abi3-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert "abut/py.typed" in names
    assert all(name.startswith(("abut/", "abut-")) for name in names)
    install_and_use(run, wheel)
