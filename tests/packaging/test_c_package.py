"""Programs outside the checkout get the library in each of the ways that the manual offers."""

import os
import re
from pathlib import Path

import pytest

CONSUMER = Path(__file__).parent / "consumer"
EXPECTED = "0 2\ninvalid input\n"
HEADERS = sorted(header.name for header in (Path(__file__).parents[2] / "include/abut").glob("*.h"))


@pytest.fixture(scope="module")
def prefix(run, source, tmp_path_factory):
    """An install by plain CMake, moved afterwards."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "-S", source, "-B", folder / "build", "-DCMAKE_INSTALL_LIBDIR=lib")
    run("cmake", "--build", folder / "build")
    run("cmake", "--install", folder / "build", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def build_consumer(run, *options):
    run("cmake", "-S", CONSUMER, "-B", "build", *options)
    run("cmake", "--build", "build")
    return run("build/consumer")


@pytest.mark.parametrize("library", ["abut::abut", "abut::shared"])
def test_find_package(run, prefix, library):
    assert build_consumer(run, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DLIBRARY={library}") == EXPECTED
    assert ("libabut" in run("readelf", "--dynamic", "build/consumer")) == (library == "abut::shared")


def test_add_subdirectory_of_a_project_with_fast_math(run, source):
    assert build_consumer(run, f"-DSUBDIRECTORY={source}", "-DCMAKE_C_FLAGS=-O1 -ffast-math") == EXPECTED


def test_fetch_content_builds_and_installs_nothing_more(run, source):
    assert build_consumer(run, f"-DREPOSITORY={source.as_uri()}") == EXPECTED
    assert [path.name for path in Path("build/_deps/abut-build").glob("libabut*")] == ["libabut.a"]
    run("cmake", "--install", "build", "--prefix", "installed")
    assert not Path("installed").exists()


@pytest.mark.parametrize("linking", [[], ["--static"]])
def test_pkg_config(run, prefix, linking, monkeypatch):
    monkeypatch.setenv("PKG_CONFIG_PATH", f"{prefix}/lib/pkgconfig")
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{prefix}/lib")
    run("cc", *linking, CONSUMER / "main.c", *run("pkg-config", "--cflags", "--libs", *linking, "abut").split())
    assert run("./a.out") == EXPECTED


def test_a_c_compiler_alone_gives_the_library(run, source):
    run("cmake", "-S", source, "-B", "build", "-DCMAKE_BUILD_TYPE=Debug", env={**os.environ, "CXX": "/bin/false"})
    run("cmake", "--build", "build")
    assert Path("build/libabut.a").exists()
    assert not Path("build/abut").exists()


def test_the_tool_and_its_manual_are_installed(run, prefix):
    Path("boxes.csv").write_text("0,0,2,2\n5,5,6,6\n1,1,3,3\n")
    assert run(prefix / "bin/abut", "pairs", "boxes.csv") == "a,b\n0,2\n"
    assert (prefix / "share/man/man1/abut.1").exists()


def defined_names(run, *arguments):
    return set(run("nm", "--defined-only", "--extern-only", "--just-symbols", *arguments).split())


def test_the_shared_library_exports_just_what_the_headers_declare(run, prefix):
    headers = "".join((prefix / "include/abut" / name).read_text() for name in HEADERS)
    declared = set(re.findall(r"^ABUT_API [^(]*\b(abut_\w+)\(", headers, re.MULTILINE))
    assert "abut_find_pairs" in declared
    assert defined_names(run, "--dynamic", prefix / "lib/libabut.so") == declared


def test_the_static_library_keeps_to_its_prefix(run, prefix):
    assert {name[:5] for name in defined_names(run, prefix / "lib/libabut.a")} == {"abut_"}


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(("language", "standard"), [("c", "c11"), ("c++", "c++11"), ("c++", "c++20")])
def test_each_header_compiles_alone(run, prefix, header, compiler, language, standard):
    flags = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror", f"-I{prefix}/include"]
    run(compiler, "-x", language, f"-std={standard}", *flags, "-fsyntax-only", "-", input=f"#include <abut/{header}>\n")


def test_cpp_links_every_function_by_its_c_name(run, prefix):
    uses = "".join(f"keep(&{name});" for name in defined_names(run, "--dynamic", prefix / "lib/libabut.so"))
    Path("main.cpp").write_text(f"#include <abut/abut.h>\ntemplate <class T> void keep(T) {{}}\nint main() {{{uses}}}")
    run("c++", "main.cpp", f"-I{prefix}/include", prefix / "lib/libabut.a", "-pthread")
