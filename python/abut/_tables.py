"""Reads whatever names its columns: data frames, Arrow tables, structured arrays, dictionaries and records."""

# ruff: noqa: ANN401 (tables of other libraries share no type)

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from abut._columns import Layout, Shape, find_layout
from abut._numbers import FLOAT64, Array, common_type, exactly_as, numbers


def read_table(value: Any, shape: Shape | None, name: str) -> tuple[Array, Shape | None]:
    """The numbers in the library's order, and the shape that is given or that the names say. A record is a flat row."""
    table = value if isinstance(value, np.ndarray) else _gather_records(value, name)
    names = _column_names(table)
    if names is None:
        return numbers(value, name), shape
    if len(set(names)) < len(names) or not names:
        raise ValueError(f"{name} needs columns with different names, and has {names}")
    if all(re.fullmatch(r"(column_|f)?\d+", str(column)) for column in names):
        return _stack(table, names, name), shape
    if layout := find_layout(names, shape):
        rows = _stack(table, layout.columns, name)
        return _as_corners(rows, layout, name) if layout.shape == "boxes" else rows, layout.shape
    if hasattr(value, "total_bounds"):
        raise TypeError(f"{name} holds geometries; pass their bounds")
    raise ValueError(
        f"{name} has the columns {', '.join(map(str, names))}, which do not spell {shape or 'a shape'} in one way: "
        "xmin, ymin, xmax, ymax or x, y, w, h for boxes; x, y for points; x, y, radius for spheres. Select just such "
        f"columns, {'' if shape else 'give shape to ignore the others, '}or pass a plain array to read by position"
    )


def _column_names(table: Any) -> list[Any] | None:
    if isinstance(table, np.ndarray):
        names = table.dtype.names
    else:
        names = table if isinstance(table, Mapping) else getattr(table, "column_names", getattr(table, "columns", None))
    return None if names is None else list(names)


def _fields(record: Any) -> Mapping[Any, Any] | None:
    """Of a dictionary, a named tuple, one row of a data frame, or a pygame Rect, whose items are x, y, w, h."""
    kind = type(record)
    if kind is list or kind is tuple:
        return None
    if hasattr(kind, "topleft"):
        return dict(zip(("x0", "y0", "x1", "y1"), (*record.topleft, *record.bottomright), strict=True))
    if hasattr(kind, "_asdict"):
        return dict(record._asdict())
    if getattr(record, "ndim", None) == 1 and hasattr(kind, "keys"):
        return dict(record) if isinstance(next(iter(record.keys()), None), str) else None
    return record if isinstance(record, Mapping) else None


def _gather_records(value: Any, name: str) -> Any:
    """One record, or a list of them, as a dictionary of columns. Anything else as it is."""
    if (fields := _fields(value)) is not None:
        return fields
    if not isinstance(value, list | tuple) or not value or (first := _fields(value[0])) is None:
        return value
    records = [_fields(item) or {} for item in value]
    for row, record in enumerate(records):
        if record.keys() != first.keys():
            raise ValueError(f"{name}, row {row}: its fields are not those of row 0")
    return {key: [record[key] for record in records] for key in first}


def _stack(table: Any, names: list[Any], name: str) -> Array:
    columns = [numbers(table[column], f"column {column!r} of {name}") for column in names]
    if any(column.ndim > 1 or column.shape != columns[0].shape for column in columns):
        raise ValueError(f"{name} needs columns of one length")
    return np.stack(common_type(columns, name), axis=-1)


def _as_corners(rows: Array, layout: Layout, name: str) -> Array:
    dimensions = len(layout.parts) // 2
    first_parts = np.array(layout.parts[:dimensions])
    if layout.parts[-1] == "size":
        return _add_sizes(rows, first_parts == "centre", name)
    low, high = np.split(np.atleast_2d(rows), 2, axis=1)
    inverted = (low > high) & (first_parts == "min")
    if inverted.any():
        row, axis = np.argwhere(inverted)[0]
        raise ValueError(
            f"{name}, row {row}: {layout.columns[axis]} is above {layout.columns[dimensions + axis]}. If the box "
            "crosses the date line, split it in two; if corners come in any order, pass a plain array"
        )
    return rows


def _add_sizes(rows: Array, centred: Array, name: str) -> Array:
    """Whole numbers add exactly. Otherwise each end is rounded once to float64."""
    if rows.dtype.kind == "i" and not centred.any():
        places, sizes = np.split(rows.astype(np.int64), 2, axis=-1)
        if np.array_equal(places + sizes < places, sizes < 0):
            return np.concatenate([places, places + sizes], axis=-1)
    elif (exact := exactly_as(rows, FLOAT64)) is not None:
        places, sizes = np.split(exact, 2, axis=-1)
        with np.errstate(invalid="ignore", over="ignore"):
            ends = np.where(centred, places - sizes / 2, places), places + np.where(centred, sizes / 2, sizes)
        return np.concatenate(ends, axis=-1)
    raise ValueError(f"{name} has a box whose ends neither float64 nor int64 can hold; subtract a common origin")
