"""Pictures are well formed, mark the right shapes, and stay small."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
ROOMS = ROOT / "examples/rooms.csv"


def parse(done):
    assert not re.search(r"\b(nan|inf)\b", done.stdout)
    return ElementTree.fromstring(done.stdout)


def shapes(picture, kind):
    return {shape.find("{*}title").text: shape for shape in picture.iterfind(f".//*[@class='{kind}']")}


def test_marks_the_shapes_that_pairs_lists(abut):
    picture = parse(abut("draw", ROOMS, "--id", "name", "--strict"))
    assert set(shapes(picture, "paired")) == {"kitchen", "pantry"}
    assert set(shapes(picture, "alone")) == {"hall", "study", "shed"}
    assert len(picture.findall(".//*[@class='shadow']")) == 5


def test_two_files(abut):
    picture = parse(abut("draw", ROOMS, ROOT / "examples/sensors.csv", "--id", "name"))
    assert set(shapes(picture, "alone")) == {"study", "shed", "gate"}


@pytest.mark.parametrize(
    ("header", "options", "direction"),
    [("xmin,ymin,xmax,ymax", [], -1), ("xmin,ymin,xmax,ymax", ["--y-down"], 1), ("left,top,right,bottom", [], 1)],
)
def test_to_scale_and_the_right_way_up(abut, header, options, direction):
    drawn = shapes(parse(abut("draw", "-", *options, input=f"{header}\n0,0,4,1\n2,3,6,4\n")), "alone")
    first, second = ({key: float(drawn[row].get(key)) for key in ["x", "y", "width", "height"]} for row in "01")
    unit = first["width"] / 4
    sides = [first["height"], second["x"] - first["x"], second["y"] - first["y"]]
    assert sides == pytest.approx([unit, 2 * unit, 3 * unit * direction], rel=0.01)


def test_labels_stay_text(abut, save):
    content = b'name,x,y\n<b>&amp;</b>,0,0\n"a\x01""\xff",1,1\n' + "Ωμέγα 耳,2,2\n".encode()
    picture = parse(abut("draw", save(content, "<&>.csv"), "--id", "name", env={"LC_ALL": "C"}))
    assert set(shapes(picture, "alone")) == {"<b>&amp;</b>", 'a?"\ufffd', "Ωμέγα 耳"}


@pytest.mark.parametrize(
    "content",
    [
        "",
        "x,y\n5,5\n",
        "x,y\n1e300,1e-300\n",
        "x,y\n0,0\n5e-324,5e-324\n",
        "start,end\n1700000000000000001,1700000000000000005\n1700000000000000004,1700000000000000009\n",
        "-inf,-inf,inf,inf\n",
        "-inf,0,1,inf\n-1e308,-1e308,1e308,1e308\n",
        "x,y,z,r\n0,0,0,1e308\n1e308,1,1,0\n",
        "0,0,1e9,1\n5,0,6,1\n",
    ],
)
@pytest.mark.parametrize("copies", [1, 5001])
def test_extreme_inputs(abut, content, copies):
    header, rows = content.split("\n", 1) if content[:1].isalpha() else ("", content)
    grouped = [f"copy{i},{row}" for i in range(copies) for row in rows.splitlines()]
    picture = parse(abut("draw", "-", "--by", 1, input="\n".join([header and f"copy,{header}", *grouped])))
    assert 100 < int(picture.get("width")) < 1200
    assert 100 < int(picture.get("height")) < 1000
    if copies == 1:
        assert len(shapes(picture, "paired") | shapes(picture, "alone")) == rows.count("\n")


@pytest.mark.parametrize("shape", ["boxes", "spheres"])
def test_a_large_input_gives_a_small_picture(abut, shape):
    corners = np.random.default_rng(1).uniform(0, 1000, (200_000, 2))
    np.save("a.npy", np.column_stack([corners, corners + 1 if shape == "boxes" else corners[:, 0] / 200]))
    done = abut("draw", "a.npy", "--shape", shape)
    assert 500 < len(list(parse(done).iter())) < 10_000
    assert len(done.stdout) < 4_000_000


def test_the_picture_in_the_readme_is_current(abut):
    assert abut("draw", ROOMS, "--id", "name").stdout == (ROOT / "docs/images/projection.svg").read_text()
