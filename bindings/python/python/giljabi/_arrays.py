"""Checking arrays for the native module."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import exception_for


def terrain_ids(array: NDArray[Any]) -> NDArray[np.uint8]:
    """Return a copy of the array as bytes, row by row. Refuse any value that a byte would change."""
    if array.dtype.kind not in "biuf":
        raise TypeError(f"expected an array of numbers, not of {array.dtype}")
    with np.errstate(invalid="ignore"):
        ids = array.astype(np.uint8, order="C")
    is_changed = ids != array
    if is_changed.any():
        index = [int(axis) for axis in np.unravel_index(is_changed.argmax(), array.shape)]
        message = f"a terrain id is a whole number from 0 to 255, but the array has {array[tuple(index)]} at {index}"
        raise exception_for(message, "out_of_range", None, None)
    return ids
