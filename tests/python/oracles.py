"""Brute force in exact arithmetic, and the inputs to try it on."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

SHAPES = st.sampled_from(["boxes", "points", "spheres"])
TYPES = st.sampled_from(["f2", "f4", "f8", ">f8", "i1", "i2", "i4", "i8", ">i4", "u1", "u2", "u4", "u8", "g"])


def tables(shape, dimensions):
    """Small whole numbers or halves, so that many shapes just touch."""
    width = {"boxes": 2 * dimensions, "points": dimensions, "spheres": dimensions + 1}[shape]
    whole = arrays("i8", st.tuples(st.integers(0, 12), st.just(width)), elements=st.integers(0, 9), fill=st.nothing())
    return st.builds(lambda rows, kind: (rows / 2 if np.dtype(kind).kind == "f" else rows).astype(kind), whole, TYPES)


def core_and_radius(row, shape):
    values = [Fraction(float(value)) for value in row]
    if shape == "boxes":
        half = len(values) // 2
        return [sorted(ends) for ends in zip(values[:half], values[half:], strict=True)], 0
    radius = values.pop() if shape == "spheres" else 0
    return [(value, value) for value in values], radius


def touches(a, b, within, strict):
    axes = list(zip(a[0], b[0], strict=True))
    reach = a[1] + b[1] + Fraction(within)
    if strict and reach == 0:
        return all(p[0] < q[1] and q[0] < p[1] for p, q in axes)
    square = sum(max(0, p[0] - q[1], q[0] - p[1]) ** 2 for p, q in axes)
    return square < reach**2 if strict else square <= reach**2


def all_pairs(a, b=None, shapes=("boxes", "boxes"), within=0, strict=False):
    first = [core_and_radius(row, shapes[0]) for row in a]
    second = first if b is None else [core_and_radius(row, shapes[1]) for row in b]
    return [
        [i, j]
        for i, p in enumerate(first)
        for j, q in enumerate(second)
        if (b is not None or i < j) and touches(p, q, within, strict)
    ]


def scattered_boxes(count, seed=1):
    """About three pairs a box."""
    random = np.random.default_rng(seed)
    low = random.uniform(0, 0.8 * count**0.5, (count, 2))
    return np.hstack([low, low + random.uniform(0.5, 1.5, (count, 2))])


def in_order(pairs):
    return pairs[np.lexsort(pairs.T[::-1])]
