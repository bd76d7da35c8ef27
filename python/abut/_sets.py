"""Describes users' rows to the library."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from abut._columns import Shape
from abut._groups import Labels, encode_together
from abut._numbers import TYPE_CODES, Array, common_type
from abut._tables import read_table

Table: TypeAlias = ArrayLike | Mapping[str, ArrayLike] | Sequence[Mapping[str, object]]
Shapes: TypeAlias = Shape | tuple[Shape | None, Shape | None] | None
Groups: TypeAlias = Labels | tuple[Labels, Labels] | None
# Rows, the codes of their type and shape, and their groups. A plain tuple, since a small call is mostly overhead.
Set: TypeAlias = tuple[Array, int, int, Array | None]

SHAPE_CODES: dict[Shape, int] = {"boxes": 0, "points": 1, "spheres": 2}


def read_rows(value: Table, shape: Shape | None, name: str, dimensions: int | None = None) -> tuple[Array, Shape]:
    """A table of one of the library's types, and its shape.

    Given the `dimensions` of an index, a flat row is one query, and the width tells points from boxes.
    """
    if shape not in (None, "boxes", "points", "spheres"):
        raise ValueError(f"the shape of {name} is {shape!r}; expected 'boxes', 'points' or 'spheres'")
    rows, shape = read_table(value, shape, name)
    if rows.shape == (0,):
        return no_rows(rows, shape or "boxes", dimensions or 2), shape or "boxes"
    if rows.ndim == 1 and dimensions:
        rows = rows[np.newaxis]
    if rows.ndim != 2:
        raise ValueError(f"{name} has the shape {rows.shape}; expected a table with a row for each item")

    width = rows.shape[1]
    if shape is None and width == 2 and dimensions is None:
        raise ValueError(f"the two columns of {name} could be intervals or points; say shape='boxes' or shape='points'")
    shape = shape or ("points" if width == dimensions else "boxes")
    if shape == "boxes" and width % 2:
        raise ValueError(f"{name} has {width} columns, but boxes have an even number; say shape='points' or 'spheres'")
    return rows, shape


def no_rows(like: Array, shape: Shape, dimensions: int) -> Array:
    return np.empty((0, 2 * dimensions if shape == "boxes" else dimensions + (shape == "spheres")), like.dtype)


def dimensions_of(rows: Array, shape: Shape) -> int:
    width: int = rows.shape[1]
    return width // 2 if shape == "boxes" else width - (shape == "spheres")


def describe(rows: Array, shape: Shape, groups: Array | None = None) -> Set:
    """Copies the rows only if the library cannot stride through them."""
    if not rows.flags.c_contiguous:
        row_stride, column_stride = rows.strides
        if column_stride != rows.itemsize or row_stride < rows.shape[1] * rows.itemsize:
            rows = np.ascontiguousarray(rows)
    return rows, TYPE_CODES[rows.dtype], SHAPE_CODES[shape], groups


def read_sets(a: Table, b: Table | None, shape: Shapes, groups: Groups) -> tuple[Set, Set | None]:
    if b is not None:
        return _read_two_sets(a, b, shape, groups)
    rows, shape = read_rows(a, shape, "a")  # type: ignore[arg-type]  # it refuses a pair
    return describe(rows, shape, None if groups is None else encode_together([(groups, len(rows), "a")])[0]), None


def _read_two_sets(a: Table, b: Table, shape: Shapes, groups: Groups) -> tuple[Set, Set]:
    shapes = shape if isinstance(shape, tuple | list) and len(shape) == 2 else (shape, shape)
    (rows_a, shape_a), (rows_b, shape_b) = read_rows(a, shapes[0], "a"), read_rows(b, shapes[1], "b")
    # An empty list has no dimensions of its own.
    if len(rows_a) == 0:
        rows_a = no_rows(rows_b, shape_a, dimensions_of(rows_b, shape_b))
    elif len(rows_b) == 0:
        rows_b = no_rows(rows_a, shape_b, dimensions_of(rows_a, shape_a))
    rows_a, rows_b = common_type([rows_a, rows_b], "a and b")

    if groups is None:
        return describe(rows_a, shape_a), describe(rows_b, shape_b)
    if not isinstance(groups, tuple | list) or len(groups) != 2:
        raise TypeError("with two sets, groups is a pair: the labels of a, and those of b")
    groups_a, groups_b = encode_together([(groups[0], len(rows_a), "a"), (groups[1], len(rows_b), "b")])
    return describe(rows_a, shape_a, groups_a), describe(rows_b, shape_b, groups_b)
