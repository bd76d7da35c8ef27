"""Arrays as NumPy writes them."""

import io
from pathlib import Path

import numpy as np
import pytest

BOXES = np.array([[0, 0, 5, 5], [5, 0, 9, 5], [10, 1, 127, 2], [100, 2, 101, 90]])
ANSWER = ["0,1", "2,3"]


def npy(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, np.asanyarray(array), version)
    return stream.getvalue()


@pytest.mark.parametrize("memory_order", "CF")
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("kind", ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "g"])
def test_every_type_and_order(pairs, kind, byte_order, memory_order):
    shifted = BOXES if kind[0] == "u" else BOXES - 7 if kind[0] == "i" else (BOXES - 7) / 4
    assert pairs(npy(shifted.astype(byte_order + kind, order=memory_order)), name="a.npy") == ANSWER


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_versions_on_standard_input(abut, save, version):
    with Path(save(npy(BOXES, version))).open("rb") as file:
        assert abut("pairs", "-", stdin=file).stdout.split()[1:] == ANSWER


def test_every_float16_keeps_its_value(pairs, save):
    halves = np.arange(2**16, dtype="u2").view("f2")
    halves = halves[np.isfinite(halves) & (halves != 0)]
    doubles = save(npy(halves.astype("f8")), "b.npy")
    assert pairs(npy(halves), doubles, "--shape", "points") == [f"{i},{i}" for i in range(len(halves))]


def test_unsigned_values_keep_their_top_bit(pairs, refusal):
    for kind in ["u1", "u2", "u4"]:
        top = np.iinfo(kind).max
        assert pairs(npy(np.array([[1, top], [2, 3]], kind)), "--shape", "boxes") == ["0,1"]
    assert pairs(npy(np.array([[0, 2**62], [2**62 + 1, 2**63 - 1]], "u8")), "--shape", "boxes") == []
    assert pairs(npy(np.array([[1, 2**63 + 2048], [2, 3]], "u8")), "--shape", "boxes") == ["0,1"]
    assert "row 1: column 2" in refusal(npy(np.array([[0, 1], [0, 2**64 - 1]], "u8")), "--shape", "boxes")


@pytest.mark.skipif(np.finfo("g").nmant < 63, reason="long double is no wider than double here")
def test_long_doubles_are_never_rounded(pairs, refusal):
    assert pairs(npy(np.array([[0, 2**60], [2**60, 2**61]], "g") + np.eye(2)[::-1]), "--shape", "boxes") == ["0,1"]
    assert pairs(npy(np.array([2**60, 2**60], "g") + np.arange(2)), "--shape", "points") == []
    assert "astype" in refusal(npy(np.array([[0, 1]], "g") / 3), "--shape", "boxes")


def test_two_types_meet_without_loss(pairs, refusal, save):
    halves = save(npy(np.array([[0.5, 2**24]], "f4")), "b.npy")
    for kind in ["i4", "i8", "f8"]:
        assert pairs(npy(np.array([[2**24 + 1] * 2, [1, 2]], kind)), halves, "--shape", "boxes") == ["1,0"]
    assert "cannot hold exactly" in refusal(npy([[0, 2**53 + 1]]), halves, "--shape", "boxes")


def test_shapes(pairs, refusal):
    assert pairs(npy(np.ones((2, 6)))) == ["0,1"]
    assert pairs(npy(np.ones(2)), "--shape", "points") == ["0,1"]
    assert pairs(npy(np.ones((0, 4)))) == pairs(npy([])) == []
    for width in [1, 2, 3]:
        assert "--shape" in refusal(npy(np.ones((2, width))))
    assert "rows must be shapes" in refusal(npy(np.ones((4, 1000))))


def test_columns_groups_and_ids(pairs):
    array = np.array([[1, 70, 0, 0, 2, 2], [2, 71, 1, 1, 2, 2], [1, 72, 2, 2, 1, 1]], "f4")
    assert pairs(npy(array), "--columns", "frame,track,x,y,w,h", "--by", "frame", "--id", "track") == ["70,72"]
    assert pairs(npy(array), "--by", "1", "--id", "2") == ["70,72"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy(BOXES)[:-1], "cut off"),
        (npy(BOXES)[:40], "cut off in its header"),
        (npy(BOXES)[:3], "cut off"),
        (b"", "cut off"),
        (npy(BOXES) * 2, "more bytes after"),
        (npy(BOXES).replace(b"(4, 4), }         ", b"(4000000000, 4), }"), "promises 128,000,000,000 bytes"),
        (npy(BOXES).replace(b"(4, 4), }         ", b"(5000000000, 4), }"), "at most 4,294,967,295 rows"),
        (npy(BOXES).replace(b"shape", b"shope"), "damaged"),
        (npy(BOXES.astype(complex)), "c16"),
        (npy(BOXES.astype(str)), "not real numbers"),
        (npy(BOXES.astype("M8[s]")), "M8[s]"),
        (npy(np.zeros(3, "f4,f4")), "named fields"),
        (npy(BOXES.reshape(4, 2, 2)), "3 axes"),
        (npy(np.where(BOXES == 9, np.nan, BOXES)), "a.npy: row 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(refusal, content, cause):
    assert cause in refusal(content, name="a.npy")


def test_a_bad_row_is_blamed_on_its_own_file(abut, save):
    good, bad = save(npy(BOXES * 0.5), "good.npy"), save(npy(np.where(BOXES == 9, np.nan, BOXES)), "bad.npy")
    for command in ["pairs", "nearest", "draw"]:
        for files in [(good, bad), (bad, good)]:
            assert "abut: bad.npy: row 1" in abut(command, *files, status=1).stderr
