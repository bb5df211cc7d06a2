"""Names for the kinds of array that pass between stages. Docstrings give the shapes and units."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Image = NDArray[Any]
"""(height, width) or (height, width, 3) in RGB order; bytes unless said otherwise."""


class Picture(Protocol):
    """An `Image`, or something that makes each window of one when it is asked for."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, window: tuple[slice, slice], /) -> Image: ...
