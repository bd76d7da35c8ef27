"""abut fit."""

import math
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest


def coefficients(text):
    return [float(number) for number in re.findall(r"(-?\d\.\d{8})f", text)]


@pytest.mark.parametrize(
    ("options", "formula"),
    [
        (["--form", "linear"], "hi + 0.3151882 lo"),
        (["--form", "quadratic"], "hi + 0.4364314 lo^2/hi"),
        (["--form", "quadratic", "--step", "0.01"], "hi + 0.4365206 lo^2/hi"),
        (["--form", "both"], "hi + 0.0416022 lo + 0.3826724 lo^2/hi"),
    ],
)
def test_known_coefficients(abut, options, formula):
    assert abut("fit", *options).stdout.splitlines()[0] == f"{options[1]}: {formula}"


def test_the_line_matches_its_closed_form(abut):
    text = abut("fit", "--form", "linear").stdout
    assert coefficients(text) == pytest.approx([(2**0.5 - 1 - math.log(2) / 2) / (1 - math.pi / 4)], abs=5e-9)
    assert "-7.01% to +4.85%" in text


@pytest.mark.parametrize("step", [0.26, 0.1, 0.0137, 1e-4])
def test_steps_agree_with_numpy(abut, step):
    angles = np.arange(0, math.pi / 4, step)
    expected = []
    for powers in [1], [2], [1, 2]:
        expected += list(np.linalg.lstsq(np.tan(angles)[:, None] ** powers, 1 / np.cos(angles) - 1, rcond=None)[0])
    assert coefficients(abut("fit", "--step", step).stdout) == pytest.approx(expected, abs=6e-9)


def test_the_lines_of_c_compile_and_give_lengths(abut):
    lines = re.findall(r"C: +(.*)", abut("fit").stdout)
    body = "".join(
        f'{{ float hi = {hi}, lo = {lo}; {line} printf("%.2f ", length); }}'
        for hi, lo in [(40, 30), (0, 0)]
        for line in lines
    )
    Path("pasted.c").write_text(f"#include <stdio.h>\nint main(void) {{ {body} }}\n")
    subprocess.run(["cc", "pasted.c", "-o", "pasted"], check=True)
    assert subprocess.check_output(["./pasted"], text=True) == "49.46 49.82 49.86 0.00 0.00 0.00 "


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--step", "1"], "too few samples"),
        (["--form", "linear", "--step", "0.5"], "too few samples"),
        (["--form", "both", "--step", "0.3"], "too few samples"),
        (["--step", "0"], "too small"),
        (["--step", "1e-300"], "too small"),
        (["--step", "-0.1"], "--step"),
        (["--step", "nan"], "--step"),
        (["--step", "inf"], "--step"),
        (["--form", "cubic"], "cubic"),
    ],
)
def test_bad_options_name_the_cause_and_keep_the_file(abut, options, cause):
    Path("plot.svg").write_text("kept")
    done = abut("fit", *options, "-o", "plot.svg", status=2)
    assert cause in done.stderr.splitlines()[0]
    assert not done.stdout
    assert Path("plot.svg").read_text() == "kept"


@pytest.mark.parametrize("options", [[], ["--step", "0.26"], ["--form", "linear", "--step", "0.39"]])
def test_every_curve_stays_in_its_panel(abut, options):
    abut("fit", *options, "-o", "plot.svg")
    picture = ElementTree.parse("plot.svg").getroot()
    assert {"true length", "classic", "two_lines", "fit: linear"} <= {each.text for each in picture.iter()}
    curves = [each.get("d") for each in picture.iter() if "L" in each.get("d", "")]
    heights = np.array([re.findall(r" ([-\d.]+)", curve) for curve in curves], dtype=float)
    lengths, errors = np.split(heights, 2)
    assert 0 < lengths.min() < lengths.max() < errors.min() < errors.max() < float(picture.get("height"))


def test_the_picture_in_the_manual_is_current(abut):
    abut("fit", "--form", "both", "-o", "plot.svg")
    assert Path("plot.svg").read_text() == (Path(__file__).parents[2] / "docs/images/lengths.svg").read_text()
