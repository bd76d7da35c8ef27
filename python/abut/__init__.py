"""Which boxes and spheres touch: exact, fast, in any dimension.

A box is a row of two opposite corners, ``x0, y0, ..., x1, y1, ...``; a point is a row of coordinates; a sphere is a
centre and then a radius. Touching counts, unless ``strict`` is set.

>>> import abut
>>> abut.pairs([[0, 0, 2, 2], [5, 5, 6, 6], [1, 1, 3, 3]]).tolist()
[[0, 2]]
"""

import os

from abut import _native
from abut._index import Hits, Index
from abut._lengths import length
from abut._native import TooManyError
from abut._pairs import count, distance, iou, iter_pairs, overlap, pairs
from abut._world import Events, World

__all__ = [
    "Events",
    "Hits",
    "Index",
    "TooManyError",
    "World",
    "count",
    "distance",
    "iou",
    "iter_pairs",
    "length",
    "overlap",
    "pairs",
]
__version__ = _native.VERSION

# The library survives a fork, but Python warns of one while idle threads exist.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_native.drop_spare_engine)
