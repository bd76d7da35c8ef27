"""Turns group labels of any kind into the library's 32-bit numbers."""

import reprlib
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, TypeAlias

import numpy as np

from abut._numbers import Array, refuse_masked

Labels: TypeAlias = Iterable[Hashable]

_UNKNOWN = 2**32 - 1  # there are fewer rows than this, so no label gets it


def encode_together(labelled: list[tuple[object, int, str]]) -> list[Array]:
    """Codes for each (labels, row count, name), equal where the labels are."""
    arrays = [_as_labels(*one) for one in labelled]
    if all(array.dtype.kind in "iu" and array.size and array.min() >= 0 and array.max() < _UNKNOWN for array in arrays):
        return [array.astype(np.uint32) for array in arrays]
    codes: dict[Hashable, int] = {}
    return [encode(array, *one[1:], codes, learn=True) for array, one in zip(arrays, labelled, strict=True)]


def encode(labels: object, count: int, name: str, codes: dict[Hashable, int], *, learn: bool) -> Array:
    """Looks the labels up in `codes`. One that is missing is added, or without `learn` gets a code that none has."""
    array = _as_labels(labels, count, name)
    if array.dtype.kind == "O":
        places: dict[Any, int] = {}
        inverse = np.array([places.setdefault(label, len(places)) for label in array], np.intp)
        distinct = list(places)
    else:
        unique, inverse = np.unique(array, return_inverse=True)
        distinct = list(unique) if array.dtype.kind in "mM" else unique.tolist()
    for place, label in enumerate(distinct):
        if _is_missing(label):
            raise ValueError(f"{name}, row {np.argmax(inverse == place)}: the group is missing ({label})")
    found = [codes.setdefault(label, len(codes)) if learn else codes.get(label, _UNKNOWN) for label in distinct]
    return np.array(found, np.uint32)[inverse]


def _as_labels(labels: object, count: int, name: str) -> Array:
    if isinstance(labels, str | bytes | Mapping | Set) or not isinstance(labels, Iterable):
        raise TypeError(f"the groups of {name} are {reprlib.repr(labels)}; expected a label for each row, in order")
    refuse_masked(labels, f"the list of groups of {name}")
    # A list stays one of objects, since NumPy would make one label of 1 and "1".
    array = np.asarray(labels) if hasattr(labels, "__array__") else np.fromiter(labels, object)
    if array.shape != (count,):
        raise ValueError(f"{name} has {count} rows, but its groups have the shape {array.shape}")
    return array


def _is_missing(label: object) -> bool:
    """None, or one of NaN, NaT and pandas.NA, which do not equal themselves."""
    same = label == label
    return label is None or not (isinstance(same, bool | np.bool_) and same)
