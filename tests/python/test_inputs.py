"""What people have goes in unchanged in meaning, or is refused by name."""

import array
import tracemalloc
from collections import namedtuple
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as st_numpy
from oracles import all_pairs, scattered_boxes

import abut

BOXES = scattered_boxes(40)
EXPECTED = all_pairs(BOXES)
BIG = 2**60


def unaligned(rows):
    return np.frombuffer(b"x" + rows.tobytes(), rows.dtype, offset=1).reshape(rows.shape)


class OnlyDLPack:
    def __init__(self, rows):
        self.rows = rows

    def __dlpack__(self, **options):
        return self.rows.__dlpack__(**options)


class Rect(tuple):
    """As in pygame: x, y, w, h."""

    topleft = property(lambda self: self[:2])
    bottomright = property(lambda self: (self[0] + self[2], self[1] + self[3]))


Extent = namedtuple("Extent", "xmin xmax ymin ymax")


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        np.ma.array,
        memoryview,
        unaligned,
        OnlyDLPack,
        pd.DataFrame,
        lambda rows: rows.astype(object),
        lambda rows: [array.array("d", row) for row in rows],
        lambda rows: rows[::-1].copy()[::-1],
        lambda rows: rows.repeat(2, 0)[::2],
        lambda rows: rows.repeat(2, 1)[:, ::2],
        lambda rows: np.hstack([rows, rows])[:, :4],
        lambda rows: np.rec.fromarrays(rows.T[::-1], names="ymax,xmax,ymin,xmin"),
        lambda rows: dict(zip(["y2", "x2", "y1", "x1"], rows.T[::-1], strict=True)),
        lambda rows: [Extent(*row) for row in rows[:, [0, 2, 1, 3]]],
        lambda rows: [Extent(*row)._asdict() for row in rows[:, [0, 2, 1, 3]]],
        lambda rows: [pd.Series(row, Extent._fields) for row in rows[:, [0, 2, 1, 3]]],
    ],
)
def test_any_container_and_memory_layout(convert):
    assert abut.pairs(convert(BOXES)).tolist() == EXPECTED


def test_rows_repeated_by_broadcasting():
    assert abut.count(np.broadcast_to(BOXES[0], (5, 4))) == 10


def test_suitable_arrays_are_read_in_place_and_results_are_not_copied():
    view = np.hstack([scattered_boxes(100_000)] * 2)[:, :4]
    tracemalloc.start()
    found = abut.pairs(view)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000 < len(found)


@pytest.mark.parametrize(
    "names",
    [
        "xmin ymin xmax ymax",
        "minx miny maxx maxy",
        "X_Min Y_Min X_Max Y_Max",
        "x0 y0 x1 y1",
        "x1 y1 x2 y2",
        "left top right bottom",
        "west south east north",
        "lon_min lat_min lon_max lat_max",
    ],
)
@pytest.mark.parametrize("order", [[0, 1, 2, 3], [0, 2, 1, 3], [3, 0, 1, 2]])
def test_data_frames_are_read_by_name(names, order):
    frame = pd.DataFrame(BOXES, columns=names.split()).iloc[:, order]
    assert abut.pairs(frame).tolist() == EXPECTED
    assert abut.pairs(frame, BOXES).tolist() == all_pairs(BOXES, BOXES)
    assert abut.Index(BOXES).query(frame.iloc[7]).tolist() == all_pairs(BOXES[7:8], BOXES)


@pytest.mark.parametrize(
    "table",
    [
        {"x": [0, 2, 5], "y": [10, 12, 0], "w": [4, 6, 2], "h": [6, 18, 4]},
        {"top": [10, 30, 0], "left": [0, 8, 5], "height": [6, -18, 4], "width": [4.0, -6, 2]},
        {"cx": [2, 5, 6], "cy": [13, 21, 2], "w": [4, 6, 2], "h": [6, 18, 4], "label": list("abc")},
        {"width": [640] * 3, "xmin": [0, 2, 5], "xmax": [4, 8, 7], "ymin": [10, 12, 0], "ymax": [16, 30, 4], "f": "a"},
        [Rect(row) for row in [(0, 10, 4, 6), (2, 12, 6, 18), (5, 0, 2, 4)]],
    ],
)
def test_sizes_and_other_columns(table):
    assert abut.pairs(table).tolist() == [[0, 1]]
    assert abut.overlap([[0, 0], [0, 1], [1, 1]], table).tolist() == [24, 8, 108]


def test_whole_sizes_add_exactly():
    assert abut.count({"x": np.int32([2147483600, 2147483610]), "w": np.int32([100, 5])}) == 1
    assert abut.count({"x": [BIG, BIG + 2], "w": [1, 1]}) == 0


def test_shape_lets_other_columns_be_ignored():
    places = pd.DataFrame({"name": ["a", "b"], "lat": [0, 0], "lon": [0, 3], "r": [1, 2]})
    assert (abut.count(places, shape="points"), abut.count(places, shape="spheres")) == (0, 1)


def test_a_world_reads_names_too():
    world = abut.World()
    (body,) = world.add(pd.DataFrame({"y": [10], "x": [20]}), Rect((1, 2, 3, 4)))
    assert [world.get(body)[part].tolist() for part in ("position", "min", "max")] == [[20, 10], [1, 2], [4, 6]]
    assert len(world.query(Rect((30, 30, 1, 1)))) == 0
    assert len(world.query(Extent(22, 23, 13, 14))) == 1


def test_names_say_the_shape():
    assert abut.pairs(pd.DataFrame({"radius": [1, 2], "y": [0, 0], "x": [0, 3]})).tolist() == [[0, 1]]
    assert abut.pairs(pd.DataFrame({"end": [5, 9], "start": [0, 4]})).tolist() == [[0, 1]]
    assert abut.pairs([[10, 0, 11, 1]], pd.DataFrame({"lat": [0.5], "lon": [10.5]})).tolist() == [[0, 0]]


@pytest.mark.parametrize(
    "intervals",
    [
        [[0, BIG], [BIG + 1, BIG + 2]],
        [[0.0, BIG], [BIG + 1, BIG + 2]],
        [[0.0, np.int64(BIG)], [np.int64(BIG + 1), BIG + 2]],
        np.array([[0, BIG], [BIG + 1, BIG + 2]], "u8"),
        np.array([[0, 2**63], [2**63 + 2048, 2**63 + 4096]], "u8"),
        np.array([[0, 2**32 - 3], [2**32 - 2, 2**32 - 1]], "u4"),
        [[0, 2**70], [2**71, 2**72]],
        pd.DataFrame({"start": [0, BIG + 1], "end": [float(BIG), 2.0 * BIG]}),
    ],
)
def test_large_integers_are_not_rounded_into_touching(intervals):
    assert abut.count(intervals, shape="boxes") == 0


def test_two_types_are_widened_and_never_narrowed():
    interval, points = [[5000000.1, 5000000.2]], np.array([[5000000], [5000001]], "f4")
    assert abut.count(interval, points, shape=("boxes", "points")) == 0
    assert abut.count([[BIG + 1]], [[float(BIG)]], shape="points") == 0
    assert abut.count(np.array([[2**24 + 1]], "i4"), np.array([[2**24]], "f4"), shape="points") == 0


def test_nothing_is_no_error():
    for found in (abut.pairs([]), abut.pairs([], [[0, 0, 0, 1, 1, 1]]), abut.pairs(BOXES, []), abut.pairs(BOXES[:1])):
        assert found.shape == (0, 2)
    assert list(abut.iter_pairs([])) == abut.iou([], BOXES).tolist() == []


@pytest.mark.parametrize(
    ("a", "options", "error", "words"),
    [
        ([[0, 0], [np.nan, 0], [1, 0]], {"shape": "points", "within": 2}, ValueError, "row 1.*NaN"),
        ([[0, 0, -1]], {"shape": "spheres"}, ValueError, "row 0.*negative"),
        ([[0, 1], [2, 3]], {}, ValueError, "intervals or points"),
        ([[0, 1, 2]], {}, ValueError, "3 columns"),
        ([0, 0, 1, 1], {}, ValueError, r"shape \(4,\)"),
        ([[0, 0, 1, 1], [0, 0]], {}, ValueError, "not a table"),
        (np.zeros((2, 130)), {}, ValueError, "65 dimensions"),
        (np.zeros((2, 0)), {}, ValueError, "0 dimensions"),
        ([["0", "0", "1", "1"]], {}, TypeError, "real numbers"),
        (None, {}, TypeError, "NoneType"),
        (BOXES.astype(complex), {}, TypeError, "complex"),
        (np.zeros((1, 4), "M8[s]"), {}, TypeError, "astype"),
        (np.ma.masked_greater(BOXES, 3), {}, ValueError, "masked"),
        ([[0.5, 0, BIG + 1, 1]], {}, ValueError, "exactly"),
        ([[Fraction(1, 3), 0, 1, 1]], {}, ValueError, "exactly"),
        (np.full((1, 4), 2**64 - 1, "u8"), {}, ValueError, "exactly"),
        (list(np.ma.masked_greater(BOXES, 3)), {}, ValueError, "masked"),
        (pd.DataFrame(BOXES, columns=["x", "y", "w_px", "h_px"]), {}, ValueError, "x, y, w_px, h_px.*give shape"),
        (pd.DataFrame(BOXES, columns=["xmin", "xmax", "y", "h"]), {"shape": "boxes"}, ValueError, "do not spell"),
        (dict.fromkeys(["x", "y", "z", "w", "h"], (1,)), {}, ValueError, "do not spell"),
        (dict.fromkeys(["x", "y", "cx", "cy", "w", "h"], (1,)), {}, ValueError, "do not spell"),
        (dict.fromkeys(["x1", "y1", "x2", "y2", "x3", "y3"], (1,)), {}, ValueError, "do not spell"),
        (dict.fromkeys([*Extent._fields, "zmin"], (1,)), {}, ValueError, "do not spell"),
        (dict.fromkeys([*Extent._fields, "left"], (1,)), {}, ValueError, "do not spell"),
        ({"x": [2**63 - 1], "w": [1]}, {}, ValueError, "common origin"),
        ({"start": [0, 5], "end": [1, 3]}, {}, ValueError, "row 1: start is above end"),
        ([Extent(0, 1, 0, 1), (0, 0, 1, 1)], {}, ValueError, "row 1.*fields"),
        (pd.DataFrame(BOXES, columns=["xmin", "x_min", "xmax", "ymax"]), {}, ValueError, "do not spell"),
        (pd.DataFrame(BOXES, columns=list("xxyy")), {}, ValueError, "different names"),
        ({"x": [1], "y": [2]}, {"shape": "boxes"}, ValueError, "do not spell boxes"),
        ({"lon_min": [0, 160], "lon_max": [1, -150]}, {}, ValueError, "row 1.*date line"),
        (BOXES, {"shape": "circles"}, ValueError, "circles"),
        (BOXES, {"within": -1}, ValueError, "within"),
        (BOXES, {"within": BIG + 1}, ValueError, "within"),
        (BOXES, {"within": "1"}, TypeError, "within"),
        (BOXES, {"min_iou": 2}, ValueError, "min_iou"),
        (BOXES, {"threads": 0}, ValueError, "threads"),
        (BOXES, {"threads": 1.5}, TypeError, "threads"),
        (BOXES, {"groups": [1, 2]}, ValueError, "40 rows"),
        (BOXES, {"groups": "image"}, TypeError, "a label for each row"),
        (BOXES[:2], {"groups": {0: "a", 1: "a"}}, TypeError, "a label for each row"),
        (BOXES[:2], {"groups": np.ma.array([1, 1], mask=[1, 0])}, ValueError, "masked"),
        (BOXES[:2], {"groups": ["a", None]}, ValueError, "row 1.*missing"),
        (BOXES[:2], {"groups": np.array([1, np.nan])}, ValueError, "row 1.*missing"),
        (BOXES[:2], {"groups": pd.array(["a", None])}, ValueError, "row 1.*missing"),
        (BOXES, {"b": BOXES, "groups": np.zeros(40)}, TypeError, "a pair"),
        (BOXES, {"b": np.zeros((1, 6))}, ValueError, "dimensions"),
        ([[0, 0, 1, BIG + 1]], {"b": BOXES}, ValueError, "a and b"),
    ],
)
@pytest.mark.parametrize("function", [abut.pairs, abut.count, abut.iter_pairs])
def test_bad_input_is_named(function, a, options, error, words):
    with pytest.raises(error, match=words):
        function(a, **options)


@pytest.mark.parametrize("limit", [-1, np.nan])
def test_a_bad_limit_for_nearest_is_named(limit):
    with pytest.raises(ValueError, match=r"max_distance.*0 or more"):
        abut.Index(BOXES).nearest([0, 0], max_distance=limit)


@pytest.mark.parametrize("pairs", [[[0, 40]], [[0, -1]], [[0, 2**32]], [0, 1], [[0.5, 1]]])
def test_measures_refuse_rows_that_do_not_exist(pairs):
    with pytest.raises((ValueError, TypeError), match="pair"):
        abut.iou(pairs, BOXES)


ANYTHING = st_numpy.arrays(st_numpy.scalar_dtypes(), st_numpy.array_shapes(min_dims=0, min_side=0)) | st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=2), lambda inner: st.lists(inner, max_size=4)
)


@given(ANYTHING, ANYTHING, st.sampled_from([None, "boxes", "points", "spheres"]))
def test_anything_gives_an_answer_or_one_of_the_stated_errors(a, b, shape):
    index, world = abut.Index(BOXES), abut.World()
    for call in (
        lambda: abut.pairs(a, b, shape=shape),
        lambda: abut.pairs(a, shape=shape, groups=b),
        lambda: abut.Index(a, shape).nearest(b).pairs,
        lambda: index.ray(a, b).pairs,
        lambda: abut.distance(a, BOXES),
        lambda: abut.length(a),
        lambda: world.add(a, b),
        lambda: world.slide(a, b),
        lambda: world.query(a),
    ):
        with suppress(ValueError, TypeError):
            assert isinstance(call(), np.ndarray | np.generic)
