"""The lengths of many 2D vectors."""

from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from abut import _native
from abut._numbers import FLOAT64, Array, exactly_as, numbers, packed

# In the order of abut_length_form.
Form: TypeAlias = Literal["exact", "classic", "linear", "taylor", "quadratic", "lower", "minimax", "two_lines"]
_FORMS = get_args(Form)


def length(vectors: ArrayLike, form: Form = "exact") -> Array:
    """The length of each (dx, dy) along the last axis: exact, or by a form that needs no square root.

    float32 gives float32, and int16 gives whole lengths as uint16. Other integers give float64.

    >>> length([[3, 4], [-6, 8]]).tolist()
    [5.0, 10.0]
    >>> length([[3, 4], [-6, 8]], "classic").tolist()
    [5.5, 11.0]
    """
    if not isinstance(form, str) or form not in _FORMS:
        raise ValueError(f"the form is {form!r}; expected one of {', '.join(_FORMS)}")
    short = isinstance(vectors, np.ndarray) and vectors.dtype.type is np.int16 and not np.ma.is_masked(vectors)
    array = np.asarray(vectors, np.int16) if short else numbers(vectors, "vectors")
    if array.shape[-1:] != (2,):
        raise ValueError(f"vectors has the shape {array.shape}; expected dx and dy along the last axis")
    exact = array if short or array.dtype.kind == "f" else exactly_as(array, FLOAT64)
    if exact is None:
        raise ValueError("vectors holds an integer that no float64 holds exactly; round them to float64 first")
    lengths = np.empty(array.shape[:-1], np.uint16 if short else exact.dtype)
    _native.lengths(_FORMS.index(form), packed(exact), lengths)
    return lengths
