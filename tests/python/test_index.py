import pickle

import numpy as np
import pytest
from oracles import scattered_boxes

import abut

ROW = [[0, 0, 2, 2], [5, 0, 6, 2], [8, 0, 9, 2]]


def as_lists(hits):
    return hits.pairs.tolist(), hits.distances.tolist()


@pytest.mark.parametrize("queries", [3, 3000])
def test_nearest_matches_brute_force(queries):
    boxes, points = scattered_boxes(300), scattered_boxes(queries, 2)[:, :2]
    gaps = np.linalg.norm(np.maximum(boxes[:, :2] - points[:, None], points[:, None] - boxes[:, 2:]).clip(0), axis=2)
    pairs, distances = abut.Index(boxes).nearest(points, k=4)
    assert np.array_equal(pairs[:, 0], np.arange(queries).repeat(4))
    assert np.array_equal(pairs[:, 1], gaps.argsort(kind="stable")[:, :4].ravel())
    assert np.allclose(distances, gaps[pairs[:, 0], pairs[:, 1]])


@pytest.mark.parametrize(("limit", "items"), [(0, [0]), (3, [0, 1]), (np.inf, [0, 1, 2])])
def test_max_distance(limit, items):
    assert abut.Index(ROW).nearest([2, 1], k=10**30, max_distance=limit).pairs[:, 1].tolist() == items


def test_rays_and_segments():
    index = abut.Index(ROW)
    assert as_lists(index.ray([[-1, 0], [-1, 3]], [0.5, 0])) == ([[0, 0]], [1])
    assert as_lists(index.ray([7, 1], [-1, 0], all_hits=True)) == ([[0, 1], [0, 0]], [1, 5])
    assert as_lists(index.segment([3, 1], [[4, 1], [8, 1]], all_hits=True)) == ([[1, 1], [1, 2]], [2, 5])


def test_queries_of_a_finer_type_are_not_rounded():
    for dtype in ("i4", "f4"):
        index = abut.Index(np.array(ROW, dtype))
        assert index.query([[2 + 1e-12, 1], [2 - 1e-12, 1]]).tolist() == [[1, 0]]
        assert index.query(np.array([5, 1], dtype)).tolist() == [[0, 1]]


def test_it_keeps_a_copy_and_pickles():
    spheres = np.array([[0, 0, 1], [0, 0, 2], [9, 9, 1]], "f4")
    index = abut.Index(spheres, "spheres", groups=["a", "b", "a"])
    spheres[:] = 50
    index.query([0.1, 0.1], groups=["a"])
    copy = pickle.loads(pickle.dumps(index))
    assert repr(copy) == "<abut.Index of 3 spheres in 2D, float32>"
    assert copy.query([[0.1, 0]] * 3, groups=["b", "c", "a"]).tolist() == [[0, 1], [2, 0]]


def test_nothing_is_no_error():
    empty = pickle.loads(pickle.dumps(abut.Index([])))
    assert (
        empty.query(ROW).shape == empty.nearest([0, 0]).pairs.shape == empty.ray([0, 0], [1, 0]).pairs.shape == (0, 2)
    )
    assert abut.Index(ROW).query([]).shape == abut.Index(ROW).ray([], []).pairs.shape == (0, 2)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda index: index.query([0, 0, 0, 1, 1, 1]), ValueError, "dimensions"),
        (lambda index: index.query([[0, 0], [0, np.nan]]), ValueError, "row 1"),
        (lambda index: index.query([0, 0], groups=[1]), ValueError, "groups"),
        (lambda index: index.query(ROW, max_pairs=2), abut.TooManyError, "2"),
        (lambda index: index.nearest([0, 0], k=0), ValueError, "k is 0"),
        (lambda index: index.nearest([0, 0], max_distance=-1), ValueError, "-1"),
        (lambda index: index.ray([0, 0, 0], [1, 0, 0]), ValueError, "3 dimensions"),
        (lambda index: index.ray([[0, 0]] * 2, [[1, 0]] * 3), ValueError, "do not match"),
    ],
)
def test_bad_queries_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call(abut.Index(ROW))
