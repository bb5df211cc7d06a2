"""How hot loops are compiled."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile on first use, cache on disk, and run without the interpreter's lock.

    There is no fast math. With it, a process that compiled a kernel rounds otherwise than one that loaded it
    from the cache, and a result could not be reproduced. For a long sum of products, call `np.dot`.
    """
    compiled = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    return cast(Callable[Arguments, Result], compiled)
