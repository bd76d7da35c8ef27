"""What the names of columns mean. Their order says nothing: xmin,xmax,ymin,ymax is as common as any."""

import re
from typing import Any, Literal, NamedTuple, TypeAlias

Shape: TypeAlias = Literal["boxes", "points", "spheres"]
_Role: TypeAlias = tuple[int, str]

_AXES = {"x": 0, "lon": 0, "lng": 0, "long": 0, "longitude": 0, "y": 1, "lat": 1, "latitude": 1, "z": 2}
_RADIUS = (0, "radius")

# Each spelling, in lower case without punctuation, gives an axis and the part that the column plays on it.
_SPELLINGS: dict[str, _Role] = {
    pattern.format(word): (axis, part)
    for word, axis in _AXES.items()
    for part, patterns in {
        "min": ["{}min", "min{}"],
        "max": ["{}max", "max{}"],
        "position": ["{}"],
        "centre": ["c{}", "{}c", "{}centre", "{}center", "centre{}", "center{}"],
        **{digit: ["{}" + digit] for digit in "0123"},
    }.items()
    for pattern in patterns
} | {
    "west": (0, "min"), "east": (0, "max"), "south": (1, "min"), "north": (1, "max"),
    "left": (0, "min"), "right": (0, "max"), "top": (1, "top"), "bottom": (1, "bottom"),
    "start": (0, "min"), "end": (0, "max"), "stop": (0, "max"),
    "w": (0, "size"), "width": (0, "size"), "h": (1, "size"), "height": (1, "size"),
    "d": (2, "size"), "depth": (2, "size"),
    "r": _RADIUS, "radius": _RADIUS,
}  # fmt: skip

_ENDS = {"min", "max", "top", "bottom", "0", "1", "2", "3"}
_PLACES = {"position", "centre"}


class _Form(NamedTuple):
    shape: Shape
    ways: list[tuple[str, ...]]  # the parts that can make an axis
    rivals: set[str]  # parts that, left over, suggest another reading


# In order of preference: a width and a height beside two corners describe the image.
_FORMS = [
    _Form("boxes", [("min", "max"), ("top", "bottom"), ("0", "1"), ("1", "2")], _ENDS),
    _Form(
        "boxes",
        [(part, "size") for part in ("min", "top", "bottom", "0", "1", "position", "centre")],
        _ENDS | _PLACES | {"radius"},
    ),
    _Form("spheres", [("position",), ("centre",)], _PLACES),
    _Form("points", [("position",), ("centre",)], _PLACES),
]


class Layout(NamedTuple):
    """The columns that make a shape, in the order of the library's row, and the part that each plays."""

    shape: Shape
    columns: list[Any]
    parts: list[str]


def find_layout(names: list[Any], shape: Shape | None) -> Layout | None:
    """The one reading of these names, if there is one."""
    named = [(role, name) for name in names if (role := _SPELLINGS.get(re.sub(r"[\W_]", "", str(name).lower())))]
    columns = dict(named)
    for form in _FORMS:
        axes = _find_axes(form, set(columns))
        roles = [role for side in zip(*axes, strict=True) for role in side] + [_RADIUS] * (form.shape == "spheres")
        if shape not in (None, form.shape) or not axes or not columns.keys() >= set(roles):
            continue
        spare = [role for role, name in named if role not in roles or name != columns[role]]
        if any(role in roles or role[1] in form.rivals or role[0] == len(axes) == 1 for role in spare):
            continue
        # Beside a point or an interval, a column of unknown name may be a size or a second axis.
        if len(roles) == len(names) or shape or (form.shape == "boxes" and len(axes) > 1):
            return Layout(form.shape, [columns[role] for role in roles], [part for _, part in roles])
    return None


def _find_axes(form: _Form, roles: set[_Role]) -> list[list[_Role]]:
    """The roles that make x, y and z, for as long as there are any."""
    axes: list[list[_Role]] = []
    while way := next((way for way in form.ways if all((len(axes), part) in roles for part in way)), None):
        axes.append([(len(axes), part) for part in way])
    return axes
