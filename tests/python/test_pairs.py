import doctest
import gc
import importlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import SHAPES, all_pairs, scattered_boxes, tables

import abut

REACH = {"within": st.sampled_from([0, 0.5, 1, 2.5]), "strict": st.booleans()}


@given(data=st.data(), shape=SHAPES, dimensions=st.integers(1, 4), **REACH)
def test_one_set_matches_brute_force(data, shape, dimensions, within, strict):
    a = data.draw(tables(shape, dimensions))
    expected = all_pairs(a, None, (shape, shape), within, strict)
    assert abut.pairs(a, shape=shape, within=within, strict=strict).tolist() == expected
    assert abut.count(a, shape=shape, within=within, strict=strict) == len(expected)


@given(data=st.data(), shapes=st.tuples(SHAPES, SHAPES), dimensions=st.integers(1, 4), **REACH)
def test_two_sets_of_any_types_match_brute_force(data, shapes, dimensions, within, strict):
    a, b = (data.draw(tables(shape, dimensions)) for shape in shapes)
    expected = all_pairs(a, b, shapes, within, strict)
    assert abut.pairs(a, b, shape=shapes, within=within, strict=strict).tolist() == expected
    assert abut.Index(b, shapes[1]).query(a, shapes[0], within=within, strict=strict).tolist() == expected


@given(data=st.data(), labels=st.sampled_from([[0, 1], [-1, 2**40, 2**40 + 2**32], ["a", "b"], [1, "1", 1.5]]))
def test_groups_match_by_value(data, labels):
    a, b = data.draw(tables("boxes", 2)), data.draw(tables("boxes", 2))
    of_a, of_b = (data.draw(st.lists(st.sampled_from(labels), min_size=len(x), max_size=len(x))) for x in (a, b))
    wrap = data.draw(st.sampled_from([list] if "1" in labels else [list, np.array]))
    assert abut.pairs(a, groups=wrap(of_a)).tolist() == [[i, j] for i, j in all_pairs(a) if of_a[i] == of_a[j]]
    across = [[i, j] for i, j in all_pairs(a, b) if of_a[i] == of_b[j]]
    assert abut.pairs(a, b, groups=(wrap(of_a), wrap(of_b))).tolist() == across
    assert abut.Index(b, groups=wrap(of_b)).query(a, groups=of_a).tolist() == across


def test_measures_and_the_iou_filter_match_a_dense_matrix():
    a, b = scattered_boxes(200, 1), scattered_boxes(300, 2)
    sides = np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2])
    shared = sides.clip(0).prod(2)
    ious = shared / ((a[:, 2:] - a[:, :2]).prod(1)[:, None] + (b[:, 2:] - b[:, :2]).prod(1) - shared)
    every = np.argwhere(np.ones_like(shared))
    assert np.allclose(abut.overlap(every, a, b), shared.ravel())
    assert np.allclose(abut.iou(every, a, b), ious.ravel())
    assert np.allclose(abut.distance(every, a, b), np.linalg.norm(sides.clip(None, 0), axis=2).ravel())
    assert np.array_equal(abut.pairs(a, b, min_iou=0.3), np.argwhere(ious >= 0.3))
    assert abut.count(a, b, min_iou=0.3) == (ious >= 0.3).sum() > 0


@pytest.mark.parametrize("two_sets", [False, True])
@pytest.mark.parametrize("options", [{}, {"min_iou": 0.5}, {"within": 1, "strict": True}])
def test_chunks_join_up_to_the_whole_result(two_sets, options):
    a = scattered_boxes(4000)
    a[1000:2500] = [5, 5, 9, 9]
    labels = np.arange(4000) % 2
    sets, groups = ((a, a[500:]), (labels, labels[500:])) if two_sets else ((a,), labels)
    chunks = list(abut.iter_pairs(*sets, groups=groups, chunk_size=5000, **options))
    assert all(0 < len(chunk) <= 5000 for chunk in chunks)
    assert np.array_equal(np.concatenate(chunks), abut.pairs(*sets, groups=groups, **options))


def test_a_result_too_large_to_hold_is_refused_but_can_be_iterated():
    copies = np.tile([1, 1, 2, 2], (100_000, 1))
    with pytest.raises(abut.TooManyError, match="iter_pairs"):
        abut.pairs(copies, max_pairs=10**6)
    assert next(abut.iter_pairs(copies, chunk_size=3)).tolist() == [[0, 1], [0, 2], [0, 3]]


@pytest.mark.parametrize("count", [100, 50_000])
def test_results_are_sorted_writable_and_outlive_later_calls(count):
    boxes = scattered_boxes(count)
    found = abut.pairs(boxes, threads=1)[1:]
    kept = found.copy()
    abut.pairs(scattered_boxes(count, 2), threads=1)
    gc.collect()
    assert np.array_equal(found, kept)
    assert np.array_equal(abut.pairs(boxes, threads=3)[1:], kept)
    assert (np.diff(found[:, 0].astype("i8") * count + found[:, 1]) > 0).all()
    assert (boxes[found[:, 0], :2] <= boxes[found[:, 1], 2:]).all()
    assert found.flags.writeable


@pytest.mark.parametrize("dtype", ["f4", "f8", "i4", "i2"])
def test_lengths(dtype):
    vectors = np.random.default_rng(1).integers(-30000, 30000, (7, 50, 2)).astype(dtype)[:, ::2]
    low, high = np.moveaxis(np.sort(np.abs(vectors.astype("f8"))), -1, 0)
    formulas = {
        "exact": np.hypot(low, high),
        "classic": high + low / 2,
        "linear": high + 0.31518825 * low,
        "taylor": high + 0.5 * low**2 / high,
        "quadratic": high + 0.436521 * low**2 / high,
        "lower": np.maximum(high, (high + low) / 2**0.5),
        "minimax": 0.96043387 * high + 0.39782473 * low,
        "two_lines": np.maximum(high, 0.898204 * high + 0.485968 * low),
    }
    for form, expected in formulas.items():
        lengths = abut.length(vectors, form)
        assert lengths.dtype == {"i2": "u2", "i4": "f8"}.get(dtype, dtype)
        assert np.allclose(lengths, expected, **({"rtol": 1e-3, "atol": 1} if dtype == "i2" else {})), form


@pytest.mark.parametrize("module", ["abut", "abut._pairs", "abut._index", "abut._lengths", "abut._world"])
def test_the_examples_in_docstrings(module):
    outcome = doctest.testmod(importlib.import_module(module))
    assert outcome.attempted > 0
    assert outcome.failed == 0
