"""A live world of bodies, an array at a time."""

import math
from collections.abc import Iterable
from enum import IntEnum
from operator import index
from typing import Any, NamedTuple, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from abut import _native
from abut._columns import Shape
from abut._numbers import Array, numbers, one_float, packed, whole_numbers
from abut._tables import read_table

Layers: TypeAlias = int | Iterable[int] | None
Records: TypeAlias = NDArray[np.void]

# The structs of world.h.
_FIGURE = np.dtype([("min", "f4", 3), ("max", "f4", 3), ("radius", "f4")])
_BODY = np.dtype([("position", "f4", 3), *_FIGURE.descr, ("layer", "i4"), ("fast", "?"), ("user", "u8")], align=True)
_CONTACT = np.dtype([("a", "u8"), ("b", "u8"), ("user_a", "u8"), ("user_b", "u8"), ("time", "f4")], align=True)
_HIT = np.dtype([("body", "u8"), ("user", "u8"), ("distance", "f4"), ("normal", "f4", 3)], align=True)
_SLIDE = np.dtype([("position", "f4", 3), ("blocked_min", "?", 3), ("blocked_max", "?", 3)], align=True)

_LAYER_COUNT = 64
_NOTHING = np.empty(0)

# In the order of the enum in native/world.c.
_Action = IntEnum("_Action", "ADD REMOVE PLACE TELEPORT GET RESHAPE SET_LAYER SLIDE", start=0)


class Events(NamedTuple):
    """Records with the handles `a` (on the lower layer) and `b`, their `user_a` and `user_b`, and `time`.

    Read `began` first: a fast body that passed right through another is in both.
    """

    began: Records
    ended: Records


class World:
    """Bodies in 2D or 3D, whose contacts begin and end from step to step.

    A body is all that lies within `radius` of a box around its position. Coordinates are rounded to float32. Methods
    take one handle or an array of them, with one value for all or one for each. A call made while another thread is
    inside one raises RuntimeError.

    >>> world = World()
    >>> ship = world.add([0, 0], radius=1)
    >>> bullets = world.add([[5, 0], [9, 0]], radius=0.5, layer=1, user=[10, 11])
    >>> world.place(bullets, [[1, 0], [5, 0]])
    >>> world.step().began["user_b"].tolist()
    [10]
    """

    def __init__(self, dimensions: int = 2, *, threads: int | None = None, max_contacts: int | None = None) -> None:
        if index(dimensions) not in (2, 3):
            raise ValueError(f"a world has 2 or 3 dimensions, not {dimensions}")
        self._dimensions = dimensions
        self._world = _native.world_create(dimensions, threads, max_contacts)
        self._body, self._hit, self._slide = (_trim_vectors(struct, dimensions) for struct in (_BODY, _HIT, _SLIDE))

    def __len__(self) -> int:
        return _native.world_count(self._world)

    def __getstate__(self) -> NoReturn:
        raise TypeError("a World cannot be pickled or copied; save what get() returns, and add that to a new one")

    def add(
        self,
        positions: ArrayLike,
        box: ArrayLike | None = None,
        *,
        radius: ArrayLike = 0,
        layer: ArrayLike = 0,
        fast: ArrayLike = False,
        user: ArrayLike = 0,
    ) -> NDArray[np.uint64]:
        """Adds a body at each position, all or none, and returns their handles: one handle for one flat position.

        Args:
            box: Two opposite corners, relative to the position. None makes a circle or a point.
            layer: 0 to 63.
            fast: Swept from step to step, so that it cannot pass through a body unnoticed.
            user: A whole number that comes back in events and hits, such as the row in your own arrays.
        """
        places = self._vectors(positions, "positions")
        bodies = np.zeros(places.shape[:-1], np.uint64)
        records = np.zeros(bodies.shape, self._body)
        records["position"] = places
        self._set_figures(records, box, radius)
        records["layer"] = _spread(whole_numbers(layer, "layer", np.int32), bodies.shape, "layer")
        records["fast"] = _spread(np.asarray(fast, bool), bodies.shape, "fast")
        records["user"] = _spread(whole_numbers(user, "user", np.uint64), bodies.shape, "user")
        self._act(_Action.ADD, bodies, records, bodies)
        return bodies[()]

    def remove(self, bodies: ArrayLike) -> None:
        """Removes all or none. Their contacts end at the next step. Here and in `place`, handle 0 is skipped."""
        self._act(_Action.REMOVE, _handles(bodies))

    def place(self, bodies: ArrayLike, positions: ArrayLike) -> None:
        """Moves all or none."""
        handles = _handles(bodies)
        self._act(_Action.PLACE, handles, self._one_each(handles, positions, "positions"))

    def teleport(self, bodies: ArrayLike, positions: ArrayLike) -> None:
        """The same as `place`, but fast bodies sweep nothing on the way."""
        handles = _handles(bodies)
        self._act(_Action.TELEPORT, handles, self._one_each(handles, positions, "positions"))

    def get(self, bodies: ArrayLike) -> Records:
        """Records with `position`, `min`, `max`, `radius`, `layer`, `fast` and `user`."""
        handles = _handles(bodies)
        return self._act(_Action.GET, handles, out=np.zeros(handles.shape, self._body))

    def reshape(self, bodies: ArrayLike, box: ArrayLike | None = None, *, radius: ArrayLike = 0) -> None:
        """Gives all or none a new box and radius, as in `add`."""
        handles = _handles(bodies)
        before, figure = self.get(handles), _trim_vectors(_FIGURE, self._dimensions)
        figures = np.zeros(handles.shape, figure)
        self._set_figures(figures, box, radius)
        self._change(_Action.RESHAPE, handles, figures, before[["min", "max", "radius"]].astype(figure))

    def set_layer(self, bodies: ArrayLike, layer: ArrayLike) -> None:
        """Moves all or none to another layer."""
        handles = _handles(bodies)
        layers = _spread(whole_numbers(layer, "layer", np.int32), handles.shape, "layer")
        self._change(_Action.SET_LAYER, handles, layers, self.get(handles)["layer"].copy())

    def set_layer_pair(self, a: int, b: int, collide: bool) -> None:
        """All layers collide until told otherwise. Those that do not, cost nothing."""
        _native.world_set_layer_pair(self._world, _layer(a), _layer(b), collide)

    def step(self) -> Events:
        """The contacts that began and ended since the last step. Every begin gets exactly one end."""
        began, ended = _native.world_step(self._world)
        return Events(np.frombuffer(began, _CONTACT), np.frombuffer(ended, _CONTACT))

    def contacts(self) -> Records:
        """Every contact that had begun and not ended at the last step, as in `Events`."""
        return np.frombuffer(_native.world_contacts(self._world), _CONTACT)

    def query(self, place: ArrayLike, *, within: float = 0.0, layers: Layers = None) -> Records:
        """The bodies that touch a point or a box, or lie `within` a distance of it, right now.

        Hits come nearest first, as records with `body`, `user`, `distance` and, for a ray, `normal`. `layers` is
        one, several, or None for all.
        """
        found = _native.world_query(self._world, self._figure(place), one_float(within, "within"), _mask(layers))
        return np.frombuffer(found, self._hit)

    def nearest(self, place: ArrayLike, k: int = 1, *, layers: Layers = None) -> Records:
        """The `k` bodies nearest to a point or a box, nearest first, as in `query`."""
        return np.frombuffer(_native.world_nearest(self._world, self._figure(place), k, _mask(layers)), self._hit)

    def ray(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        length: float = math.inf,
        *,
        all_hits: bool = False,
        layers: Layers = None,
    ) -> Records:
        """The first body that a ray meets within `length`, or all, nearest first, as in `query`."""
        start, along = self._one_vector(origin, "origin"), self._one_vector(direction, "direction")
        found = _native.world_ray(self._world, start, along, one_float(length, "length"), all_hits, _mask(layers))
        return np.frombuffer(found, self._hit)

    def slide(self, bodies: ArrayLike, motions: ArrayLike, solid_layers: Layers = None) -> Records:
        """Moves each body in turn, stopping at solids and going on along them.

        Returns records with the new `position`, and `blocked_min` and `blocked_max` for each axis.

        >>> world = World()
        >>> floor = world.add([0, 0], [-9, -1, 9, 0])
        >>> player = world.add([0, 1], [0, 0, 1, 2], layer=1)
        >>> moved = world.slide(player, [3, -5], solid_layers=0)
        >>> moved["position"].tolist(), moved["blocked_min"].tolist()
        ([3.0, 0.0], [False, True])
        """
        handles = _handles(bodies)
        steps = self._one_each(handles, motions, "motions")
        # Slides cannot be undone, so what would stop them half way is refused first.
        self.get(handles)
        if not np.isfinite(steps).all():
            raise ValueError("motions holds a value that is not finite")
        return self._act(_Action.SLIDE, handles, steps, np.zeros(handles.shape, self._slide), _mask(solid_layers))

    def _act(
        self, action: _Action, handles: Array, given: Array = _NOTHING, out: Array = _NOTHING, solid: int = 0
    ) -> Array:
        _native.world_act(self._world, action, handles, given, out, solid)
        return out

    def _change(self, action: _Action, handles: Array, wanted: Array, before: Array) -> None:
        """The library makes these changes one body at a time."""
        try:
            self._act(action, handles, wanted)
        except (ValueError, MemoryError):
            self._act(action, handles, before)
            raise

    def _vectors(self, value: ArrayLike, name: str, shape: Shape = "points") -> Array:
        array, width = _rows(value, shape, name), self._dimensions * (2 if shape == "boxes" else 1)
        if array.shape == (0,):
            return array.reshape(0, width)
        if array.shape[-1:] != (width,):
            raise ValueError(f"{name} has the shape {array.shape}; expected {width} numbers to a row")
        return array

    def _one_each(self, handles: Array, vectors: ArrayLike, name: str) -> Array:
        return _spread(self._vectors(vectors, name), (*handles.shape, self._dimensions), name)

    def _one_vector(self, value: ArrayLike, name: str) -> list[float]:
        vector = _rows(value, "points", name)
        if vector.shape != (self._dimensions,):
            raise ValueError(f"{name} has the shape {vector.shape}; expected {self._dimensions} numbers")
        return [*vector.tolist(), 0.0][:3]

    def _figure(self, place: ArrayLike) -> "_native._Figure":
        row = _rows(place, None, "place")
        low, high = np.split(row, 2) if row.shape == (2 * self._dimensions,) else (row, row)
        return self._one_vector(low, "place"), self._one_vector(high, "place"), 0.0

    def _set_figures(self, records: Array, box: ArrayLike | None, radius: ArrayLike) -> None:
        records["radius"] = _spread(_floats(radius, "radius"), records.shape, "radius")
        if box is not None:
            corners = _spread(self._vectors(box, "box", "boxes"), (*records.shape, 2 * self._dimensions), "box")
            records["min"], records["max"] = np.split(corners, 2, axis=-1)


def _trim_vectors(struct: np.dtype[np.void], dimensions: int) -> np.dtype[np.void]:
    """The same layout, with the third value of each vector hidden in 2D."""
    fields: dict[str, Any] = dict(struct.fields or {})
    formats = [(kind.base, (dimensions,)) if kind.shape else kind for kind, _ in fields.values()]
    offsets = [offset for _, offset in fields.values()]
    return np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": struct.itemsize})


def _floats(value: ArrayLike, name: str) -> Array:
    # What overflows becomes infinite, and the library says so.
    with np.errstate(over="ignore"):
        return numbers(value, name).astype(np.float32, copy=False)


def _rows(value: ArrayLike, shape: Shape | None, name: str) -> Array:
    rows, shape = read_table(value, shape, name)
    if shape == "spheres":
        raise ValueError(f"{name} is a sphere; expected a point or a box")
    return _floats(rows, name)


def _spread(values: Array, shape: tuple[int, ...], name: str) -> Array:
    """One value for each body, packed and aligned."""
    if values.shape != shape:
        try:
            values = np.broadcast_to(values, shape)
        except ValueError:
            raise ValueError(f"{name} has the shape {values.shape}, which does not fit {shape}") from None
    return packed(values)


def _handles(bodies: ArrayLike) -> Array:
    return whole_numbers(bodies, "bodies", np.uint64)


def _layer(layer: int) -> int:
    if not 0 <= index(layer) < _LAYER_COUNT:
        raise ValueError(f"the layer is {layer}; expected 0 to {_LAYER_COUNT - 1}")
    return index(layer)


def _mask(layers: Layers) -> int:
    if layers is None:
        return (1 << _LAYER_COUNT) - 1
    return sum({1 << _layer(layer) for layer in (layers if isinstance(layers, Iterable) else [layers])})
