"""Names for the kinds of array that pass between stages. Docstrings give the shapes and units."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Image = NDArray[Any]
"""(height, width) or (height, width, 3) in RGB order; bytes unless said otherwise."""
