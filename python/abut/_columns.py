"""Reads a table by the names of its columns, since their order says nothing: xmin,xmax,ymin,ymax is common too."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np

from abut._numbers import Array, common_type, numbers

Shape: TypeAlias = Literal["boxes", "points", "spheres"]

_AXES = {"x": 0, "lon": 0, "lng": 0, "long": 0, "longitude": 0, "y": 1, "lat": 1, "latitude": 1, "z": 2}

# Each spelling, in lower case without punctuation, gives an axis and the part that the column plays on it.
_SPELLINGS: dict[str, tuple[int, str]] = {
    pattern.format(word): (axis, part)
    for word, axis in _AXES.items()
    for part, patterns in {
        "min": ["{}min", "min{}"],
        "max": ["{}max", "max{}"],
        "centre": ["{}", "c{}", "{}centre", "{}center", "centre{}", "center{}"],
        "0": ["{}0"],
        "1": ["{}1"],
        "2": ["{}2"],
    }.items()
    for pattern in patterns
} | {
    "west": (0, "min"), "east": (0, "max"), "south": (1, "min"), "north": (1, "max"),
    "left": (0, "1"), "right": (0, "2"), "top": (1, "1"), "bottom": (1, "2"),
    "start": (0, "1"), "end": (0, "2"), "stop": (0, "2"),
    "r": (0, "radius"), "radius": (0, "radius"),
}  # fmt: skip

# The parts that every axis needs, in the library's order. Only a radius stands once for all axes.
_LAYOUTS: list[tuple[Shape, list[str]]] = [
    ("boxes", ["min", "max"]),
    ("boxes", ["0", "1"]),
    ("boxes", ["1", "2"]),
    ("points", ["centre"]),
    ("spheres", ["centre"]),
]


def column_names(table: Any) -> list[Any] | None:  # noqa: ANN401 (tables of other libraries share no type)
    """Of a data frame, an Arrow table, a structured array or a dictionary. None for anything else."""
    if isinstance(table, np.ndarray):
        names = table.dtype.names
    elif getattr(table, "ndim", None) == 1 and hasattr(table, "keys"):
        # One row of a data frame.
        names = table.keys() if isinstance(next(iter(table.keys()), None), str) else None
    else:
        names = table if isinstance(table, Mapping) else getattr(table, "column_names", getattr(table, "columns", None))
    return None if names is None else list(names)


def read_table(table: Any, names: list[Any], name: str) -> tuple[Array, Shape | None]:  # noqa: ANN401
    """The rows in the library's order, and the shape that the names say, if they are more than numbers."""
    if len(set(names)) < len(names) or not names:
        raise ValueError(f"{name} needs columns with different names, and has {names}")
    shape = None
    if not all(re.fullmatch(r"(column_|f)?\d+", str(column)) for column in names):
        shape, names = _arrange(names, name)
    columns = [np.atleast_1d(numbers(table[column], f"column {column!r} of {name}")) for column in names]
    if any(column.ndim != 1 or column.shape != columns[0].shape for column in columns):
        raise ValueError(f"{name} needs columns of one length")
    rows = np.stack(common_type(columns, name), axis=1)
    if _role(names[0]) == (0, "min"):
        _refuse_inverted(rows, names, name)
    return rows, shape


def _role(column: object) -> tuple[int, str] | None:
    return _SPELLINGS.get(re.sub(r"[\W_]", "", str(column).lower()))


def _arrange(names: list[Any], name: str) -> tuple[Shape, list[Any]]:
    by_role = {_role(column): column for column in names}
    for shape, parts in _LAYOUTS:
        dimensions = (len(names) - (shape == "spheres")) // len(parts)
        roles = [(axis, part) for part in parts for axis in range(dimensions)] + [(0, "radius")] * (shape == "spheres")
        if len(roles) == len(names) and set(roles) == set(by_role):
            return shape, [by_role[role] for role in roles]
    raise ValueError(
        f"{name} has the columns {', '.join(map(str, names))}, which do not spell a box (xmin, ymin, xmax, ymax), a "
        "point (x, y) or a sphere (x, y, radius). Select just such columns, or pass a plain array to read by position"
    )


def _refuse_inverted(rows: Array, names: list[Any], name: str) -> None:
    dimensions = len(names) // 2
    inverted = rows[:, :dimensions] > rows[:, dimensions:]
    if inverted.any():
        row, axis = np.argwhere(inverted)[0]
        raise ValueError(
            f"{name}, row {row}: {names[axis]} is above {names[dimensions + axis]}. If the box crosses the date line, "
            "split it in two; if corners come in any order, pass a plain array"
        )
