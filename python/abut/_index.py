"""A set that is packed once for many queries."""

import math
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from abut import _native
from abut._columns import Shape
from abut._groups import Labels, encode
from abut._numbers import Array, common_type, exactly_as, one_float
from abut._pairs import PAIR, Pairs
from abut._sets import Table, describe, dimensions_of, no_rows, read_rows

_HIT = np.dtype([("pair", np.uint32, 2), ("distance", np.float64)])


class Hits(NamedTuple):
    """Ordered by query, then nearest first, then by item."""

    pairs: Pairs
    """(m, 2): the row of the query, and that of the item."""
    distances: NDArray[np.float64]


class Index:
    """A copy of some shapes, packed for fast queries. It never changes, so threads may share it. It pickles.

    `shape`, `groups`, `threads` and `max_pairs` mean what they do in `pairs`, and queries have groups if the index has.
    Each query method takes a table or one flat row. Rows as wide as the index has dimensions are points.

    >>> index = Index([[0, 0, 2, 2], [5, 0, 6, 2]])
    >>> index.query([[1, 1, 5, 5], [9, 9, 9, 9]]).tolist()
    [[0, 0], [0, 1]]
    """

    def __init__(
        self, a: Table, shape: Shape | None = None, *, groups: Labels | None = None, threads: int | None = None
    ) -> None:
        rows, self._shape = read_rows(a, shape, "a")
        self._codes: dict[Hashable, int] = {}
        self._groups = None if groups is None else encode(groups, len(rows), "a", self._codes, learn=True)
        self._dtype, self._size = rows.dtype, rows.shape
        self._dimensions = dimensions_of(rows, self._shape)
        self._threads = threads
        # One tree for each number type that queries have needed.
        self._trees = {rows.dtype: _native.index_create(describe(rows, self._shape, self._groups), threads)}

    def __len__(self) -> int:
        return int(self._size[0])

    def __repr__(self) -> str:
        return f"<abut.Index of {len(self)} {self._shape} in {self._dimensions}D, {self._dtype}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_trees": self._rows()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        items = describe(state["_trees"], self._shape, self._groups)
        self._trees = {self._dtype: _native.index_create(items, self._threads)}

    def query(
        self,
        shapes: Table,
        shape: Shape | None = None,
        *,
        within: float = 0.0,
        strict: bool = False,
        groups: Labels | None = None,
        max_pairs: int | None = None,
    ) -> Pairs:
        """What touches each shape, or lies `within` a distance of it: (m, 2) rows of query and item, sorted."""
        call = self._call(shapes, shape, groups, max_pairs)
        return np.frombuffer(_native.index_query(call, one_float(within, "within"), strict), PAIR)

    def nearest(
        self,
        shapes: Table,
        k: int = 1,
        *,
        shape: Shape | None = None,
        max_distance: float = math.inf,
        groups: Labels | None = None,
        max_pairs: int | None = None,
    ) -> Hits:
        """The `k` items whose surfaces are nearest to each shape, or fewer if no more lie within `max_distance`.

        >>> pairs, distances = Index([[0, 0, 2, 2], [5, 0, 6, 2]]).nearest([4, 1], k=2)
        >>> pairs.tolist(), distances.tolist()
        ([[0, 1], [0, 0]], [1.0, 2.0])
        """
        call, limit = self._call(shapes, shape, groups, max_pairs), one_float(max_distance, "max_distance")
        if not limit >= 0:
            raise ValueError(f"max_distance is {limit}; expected 0 or more")
        # To the library, 0 means no limit.
        hits = _as_hits(_native.index_nearest(call, k, {math.inf: 0.0, 0.0: math.ulp(0)}.get(limit, limit)))
        return Hits(*(part[hits.distances == 0] for part in hits)) if limit == 0 else hits

    def ray(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        all_hits: bool = False,
        groups: Labels | None = None,
        max_pairs: int | None = None,
    ) -> Hits:
        """The first item that each ray hits, or all, with the distance from its origin. One row may serve all rays.

        >>> pairs, distances = Index([[0, 0, 2, 2], [5, 0, 6, 2]]).ray([3, 1], [[1, 0], [0, 1], [-1, 0]])
        >>> pairs.tolist(), distances.tolist()
        ([[0, 1], [2, 0]], [2.0, 1.0])
        """
        call = self._ray_call({"origins": origins, "directions": directions}, groups, max_pairs)
        return _as_hits(_native.index_cast(call, False, all_hits))

    def segment(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        all_hits: bool = False,
        groups: Labels | None = None,
        max_pairs: int | None = None,
    ) -> Hits:
        """The same as `ray`, for rays that end.

        >>> Index([[0, 0, 2, 2], [5, 0, 6, 2]]).segment([-1, 1], [4, 1], all_hits=True).pairs.tolist()
        [[0, 0]]
        """
        call = self._ray_call({"starts": starts, "ends": ends}, groups, max_pairs)
        return _as_hits(_native.index_cast(call, True, all_hits))

    def _rows(self) -> Array:
        return np.frombuffer(_native.index_rows(self._trees[self._dtype]), self._dtype).reshape(self._size)

    def _call(self, shapes: Table, shape: Shape | None, groups: Labels | None, limit: int | None) -> "_native._Call":
        rows, shape = read_rows(shapes, shape, "shapes", self._dimensions)
        if len(rows) == 0:
            rows = no_rows(rows, shape, self._dimensions)
        rows = self._in_type_of_a_tree(rows)
        return self._trees[rows.dtype], describe(rows, shape, self._encode(groups, rows)), self._threads, limit

    def _in_type_of_a_tree(self, rows: Array) -> Array:
        if rows.dtype in self._trees:
            return rows
        for dtype in list(self._trees):
            if (exact := exactly_as(rows, dtype)) is not None:
                return exact
        items, rows = common_type([self._rows(), rows], "the index and its queries")
        self._trees[rows.dtype] = _native.index_create(describe(items, self._shape, self._groups), self._threads)
        return rows

    def _ray_call(self, parts: dict[str, ArrayLike], groups: Labels | None, limit: int | None) -> "_native._Call":
        names = " and ".join(parts)
        first, second = (read_rows(part, "points", name, self._dimensions)[0] for name, part in parts.items())
        if first.shape[1] != second.shape[1] or (len(first) != len(second) and 1 not in (len(first), len(second))):
            raise ValueError(f"{names} have the shapes {first.shape} and {second.shape}, which do not match")
        rows = np.hstack(np.broadcast_arrays(*common_type([first, second], names)))
        return self._trees[self._dtype], describe(rows, "boxes", self._encode(groups, rows)), self._threads, limit

    def _encode(self, groups: Labels | None, rows: Array) -> Array | None:
        return None if groups is None else encode(groups, len(rows), "the query", self._codes, learn=False)


def _as_hits(found: bytearray) -> Hits:
    hits = np.frombuffer(found, _HIT)
    return Hits(hits["pair"], hits["distance"])
