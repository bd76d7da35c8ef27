"""Every pair that touches: stored, counted, or a chunk at a time; and the measures of pairs."""

from collections.abc import Callable, Iterable, Iterator
from operator import index
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from abut import _native
from abut._numbers import one_float, whole_numbers
from abut._sets import Groups, Set, Shapes, Table, read_sets

Pairs: TypeAlias = NDArray[np.uint32]

PAIR = np.dtype((np.uint32, 2))

# Each search of iter_pairs reads all rows again, so it may hold this many pairs a row to make that worth while.
_PAIRS_A_ROW = 8
_FEWEST_PAIRS_A_SEARCH = 1 << 16


def pairs(
    a: Table,
    b: Table | None = None,
    *,
    shape: Shapes = None,
    within: float = 0.0,
    strict: bool = False,
    groups: Groups = None,
    min_iou: float = 0.0,
    threads: int | None = None,
    max_pairs: int | None = None,
) -> Pairs:
    """The rows of `a` that touch each other, or that touch rows of `b`.

    Returns an (m, 2) array of row numbers, sorted. Within one set each pair comes once, with the lower row first.

    Args:
        shape: "boxes", "points" or "spheres", or one for each set. None means boxes, or what named columns say.
        within: Also pair shapes whose gap is at most this.
        strict: Touching does not count.
        groups: A label for each row, or with two sets a pair of such sequences. Only equal labels pair.
        min_iou: Keep only boxes whose intersection over union is at least this.
        threads: None means all available cores. The result is the same for any number.
        max_pairs: Raise TooManyError in place of storing more. None means 2**28.

    >>> pairs([[0, 0, 2, 2], [2, 0, 4, 2], [1, 1, 3, 3]], strict=True).tolist()
    [[0, 2], [1, 2]]
    >>> pairs([[0, 0, 2, 2]], [[9, 9], [5, 6]], shape=("boxes", "points"), within=5).tolist()
    [[0, 1]]
    """
    first, second = read_sets(a, b, shape, groups)
    try:
        found = _native.find_pairs(first, second, one_float(within, "within"), min_iou, strict, threads, max_pairs)
    except _native.TooManyError as error:
        error.add_note("In Python, those are abut.count and abut.iter_pairs.")
        raise
    return np.frombuffer(found, PAIR)


def count(
    a: Table,
    b: Table | None = None,
    *,
    shape: Shapes = None,
    within: float = 0.0,
    strict: bool = False,
    groups: Groups = None,
    min_iou: float = 0.0,
    threads: int | None = None,
) -> int:
    """How many rows `pairs` would return, without storing them.

    >>> count([[1, 1, 2, 2]] * 1000)
    499500
    """
    first, second = read_sets(a, b, shape, groups)
    return _native.count_pairs(first, second, one_float(within, "within"), min_iou, strict, threads)


def iter_pairs(
    a: Table,
    b: Table | None = None,
    *,
    shape: Shapes = None,
    within: float = 0.0,
    strict: bool = False,
    groups: Groups = None,
    min_iou: float = 0.0,
    threads: int | None = None,
    chunk_size: int = 1 << 20,
) -> Iterator[Pairs]:
    """The result of `pairs`, in the same order, in chunks of at most `chunk_size` pairs.

    Memory grows with the input and `chunk_size`, not with the result. Leave the input unchanged until the end.

    >>> [chunk.tolist() for chunk in iter_pairs([[1, 1, 2, 2]] * 3, chunk_size=2)]
    [[[0, 1], [0, 2]], [[1, 2]]]
    """
    if index(chunk_size) < 1:
        raise ValueError(f"chunk_size is {chunk_size}; expected 1 or more")
    first, second = read_sets(a, b, shape, groups)
    limit = max(chunk_size, _FEWEST_PAIRS_A_SEARCH, _PAIRS_A_ROW * len((second or first)[0]))
    reach = one_float(within, "within")

    def search(these: Set, those: Set | None) -> Pairs | None:
        try:
            return np.frombuffer(_native.find_pairs(these, those, reach, min_iou, strict, threads, limit), PAIR)
        except _native.TooManyError:
            return None

    # Trying all at once also refuses bad input now, and by its own row numbers.
    whole = search(first, second)
    parts: Iterable[Pairs] = _search_in_parts(search, first, second, limit) if whole is None else [whole]
    return (part[start : start + chunk_size] for part in parts for start in range(0, len(part), chunk_size))


def _search_in_parts(search: Callable[[Set, Set], Pairs | None], a: Set, b: Set | None, limit: int) -> Iterator[Pairs]:
    """Takes as many rows of `a` at a time as keep the result under the limit. One row always does."""
    start, step = 0, max(1, len(a[0]) // 4)
    while start < len(a[0]):
        part = search(_slice(a, start, start + step), b or _slice(a, start, None))
        if part is None:
            step = max(1, step // 4)
            continue
        roomy = len(part) < limit // 2
        if b is None:
            part = part.compress(part[:, 0] < part[:, 1], axis=0)
            part += start
        else:
            part[:, 0] += start
        yield part
        start += step
        step *= 2 if roomy else 1


def _slice(whole: Set, start: int, stop: int | None) -> Set:
    rows, number_type, shape, groups = whole
    return rows[start:stop], number_type, shape, None if groups is None else groups[start:stop]


def overlap(pairs: ArrayLike, a: Table, b: Table | None = None, *, shape: Shapes = None) -> NDArray[np.float64]:
    """The length, area or volume that each pair of boxes shares.

    >>> overlap([[0, 1]], [[0, 0, 2, 2], [1, 0, 4, 2]]).tolist()
    [2.0]
    """
    return _measure("overlap", pairs, a, b, shape)


def iou(pairs: ArrayLike, a: Table, b: Table | None = None, *, shape: Shapes = None) -> NDArray[np.float64]:
    """The intersection over union of each pair of boxes.

    >>> iou([[0, 1]], [[0, 0, 2, 2], [1, 0, 4, 2]]).tolist()
    [0.25]
    """
    return _measure("iou", pairs, a, b, shape)


def distance(pairs: ArrayLike, a: Table, b: Table | None = None, *, shape: Shapes = None) -> NDArray[np.float64]:
    """The gap between the surfaces of each pair of shapes; 0 if they touch.

    >>> distance([[0, 1]], [[0, 0, 1], [3, 4, 1]], shape="spheres").tolist()
    [3.0]
    """
    return _measure("distance", pairs, a, b, shape)


def _measure(name: str, pairs: ArrayLike, a: Table, b: Table | None, shape: Shapes) -> NDArray[np.float64]:
    rows = whole_numbers(pairs, "pairs", np.uint32)
    if rows.shape != (0,) and (rows.ndim != 2 or rows.shape[1] != 2):
        raise ValueError(f"pairs has the shape {rows.shape}; expected (m, 2)")
    values = np.empty(len(rows))
    _native.measure(name, *read_sets(a, b, shape, None), rows, values)
    return values
