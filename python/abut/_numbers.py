"""Turns what users have into arrays of the library's four number types, without changing a value."""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]

FLOAT32, FLOAT64, INT32, INT64 = (np.dtype(name) for name in ("float32", "float64", "int32", "int64"))
TYPE_CODES: dict[np.dtype[Any], int] = {FLOAT32: 1, FLOAT64: 2, INT32: 3, INT64: 4}

_EXACT_IN_FLOAT64 = 2.0**53


def numbers(value: ArrayLike, name: str) -> Array:
    """An array of one of the four types; `value` itself if it is one already."""
    array = value if type(value) is np.ndarray else _as_array(value, name)
    if array.dtype in TYPE_CODES:
        return array
    if array.dtype.kind == "O":
        return _from_objects(array, name)
    if array.dtype.kind not in "iuf":
        hint = ", such as times in one unit by .astype('int64')" if array.dtype.kind in "mM" else ""
        raise TypeError(f"{name} holds {array.dtype}; expected real numbers{hint}")
    for dtype in (FLOAT32, FLOAT64) if array.dtype.kind == "f" else (INT32, INT64):
        if np.can_cast(array.dtype, dtype):
            return array.astype(dtype)
    return common_type([array], name)[0]


def common_type(arrays: Sequence[Array], name: str) -> list[Array]:
    """The arrays in one type that holds all their values."""
    if all(array.dtype == arrays[0].dtype for array in arrays) and arrays[0].dtype in TYPE_CODES:
        return list(arrays)
    whole = all(array.dtype.kind in "iu" for array in arrays)
    for dtype in (INT64, FLOAT64) if whole else (FLOAT64, INT64):
        converted = [exact for array in arrays if (exact := exactly_as(array, dtype)) is not None]
        if len(converted) == len(arrays):
            return converted
    raise _no_exact_type(name)


def exactly_as(array: Array, dtype: np.dtype[Any]) -> Array | None:
    """The array in another type, or None if that would change a value."""
    if array.dtype == dtype or (array.itemsize < dtype.itemsize and np.can_cast(array.dtype, dtype)):
        return array.astype(dtype, copy=False)
    if not _in_range(array, dtype):
        return None
    with np.errstate(over="ignore", under="ignore"):
        converted = array.astype(dtype)
    same = _in_range(converted, array.dtype) and np.array_equal(converted.astype(array.dtype), array, equal_nan=True)
    return converted if same else None


def one_float(value: float, name: str) -> float:
    if type(value) is float:
        return value
    array = numbers(value, name)
    if array.ndim != 0:
        raise TypeError(f"{name} is not a single number")
    exact = exactly_as(array, FLOAT64)
    if exact is None:
        raise ValueError(f"{name} is {value}, which no float64 holds exactly")
    return float(exact)


def whole_numbers(value: ArrayLike, name: str, dtype: type[np.integer[Any]]) -> Array:
    """Row numbers, handles and the like, packed and aligned."""
    refuse_masked(value, name)
    array = np.asarray(value)
    if array.dtype.kind == "f" and not isinstance(value, np.ndarray):
        # NumPy makes floats of a list with integers on both sides of 2**63.
        array = np.asarray(value, dtype=object)
    whole = array.dtype.kind in "iu" or (array.dtype.kind == "O" and all(isinstance(x, Integral) for x in array.flat))
    if array.size == 0:
        return np.empty(array.shape, dtype)
    if not whole:
        raise TypeError(f"{name} must hold whole numbers")
    if array.dtype != dtype and not _in_range(array, np.dtype(dtype)):
        raise ValueError(f"{name} holds a number that is out of range")
    return packed(array.astype(dtype, copy=False))


def refuse_masked(value: object, name: str) -> None:
    """NumPy would hand over whatever lies under the mask, also for a list of masked rows."""
    rows = value if isinstance(value, list | tuple) and value and np.ma.isMaskedArray(value[0]) else [value]
    if any(map(np.ma.is_masked, rows)):
        raise ValueError(f"{name} has masked values; fill them, or leave out their rows")


def packed(array: Array) -> Array:
    """Laid out as a C array, with a copy only if it is not."""
    return array if array.flags.c_contiguous and array.flags.aligned else array.copy()


def _in_range(array: Array, dtype: np.dtype[Any]) -> bool:
    """Whether a cast to `dtype` is defined. Python compares its integers with floats exactly, and NumPy does not."""
    if dtype.kind == "f" or array.size == 0:
        return True
    low, high = array.min(), array.max()
    if array.dtype.kind == "f" and not np.isfinite([low, high]).all():
        return False
    return bool(np.iinfo(dtype).min <= int(low) and int(high) <= np.iinfo(dtype).max)


def _as_array(value: Any, name: str) -> Array:  # noqa: ANN401 (arrays of other libraries share no type)
    refuse_masked(value, name)
    if hasattr(value, "requires_grad"):
        # A PyTorch tensor gives no array while it tracks gradients, or in a float type that NumPy lacks.
        value = value.detach()
        value = value.float() if value.is_floating_point() and value.element_size() < 4 else value
    if hasattr(value, "__dlpack__") and not hasattr(value, "__array__"):
        return np.from_dlpack(value)
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not a table of numbers: {error}") from None
    # In a list that also has floats, NumPy rounds large integers.
    if isinstance(value, Sequence) and array.dtype == FLOAT64:
        sizes = np.abs(array)
        if ((sizes >= _EXACT_IN_FLOAT64) & (sizes < np.inf)).any():
            return np.asarray(value, dtype=object)
    return array


def _from_objects(objects: Array, name: str) -> Array:
    values = [item.item() if isinstance(item, np.generic) else item for item in objects.flat]
    for item in values:
        if not isinstance(item, Real | Decimal):
            hint = "; for geometries, pass their bounds" if hasattr(item, "bounds") else ""
            raise TypeError(f"{name} holds {type(item).__name__}; expected real numbers{hint}")
    for dtype in (INT64, FLOAT64) if all(isinstance(item, int) for item in values) else (FLOAT64, INT64):
        try:
            array = np.array(values, dtype)
        except (OverflowError, ValueError):
            continue
        if all(new == old or new != new for new, old in zip(array.tolist(), values, strict=True)):
            return array.reshape(objects.shape)
    raise _no_exact_type(name)


def _no_exact_type(name: str) -> ValueError:
    return ValueError(f"{name}: neither float64 nor int64 holds every value exactly; round them to one of those first")
