"""Stored files that a worker keeps in memory, until others displace them or they are erased."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from sqlalchemy import select

from v2t.files.checked import Stored
from v2t.files.tables import File
from v2t.runtime import Runtime

Value = TypeVar("Value")
Loader = Callable[[Runtime, Stored], Value]

_CACHES: list[dict[str, Any]] = []


def kept_loaded(size: int) -> Callable[[Loader[Value]], Loader[Value]]:
    """Keep the last that were used. A stored file never changes, so its key is all that the cache needs."""

    def decorate(load: Loader[Value]) -> Loader[Value]:
        cache: dict[str, Value] = {}
        _CACHES.append(cache)

        @wraps(load)
        def loaded(runtime: Runtime, file: Stored) -> Value:
            cache[file.key] = value = cache.pop(file.key, None) or load(runtime, file)
            for old in list(cache)[:-size]:
                cache.pop(old, None)
            return value

        return loaded

    return decorate


def forget_erased(runtime: Runtime) -> None:
    for cache in filter(None, _CACHES):
        keys = set(cache.copy())
        with runtime.transaction() as tx:
            erased = keys - set(tx.scalars(select(File.key).where(File.key.in_(keys))))
        for key in erased:
            cache.pop(key, None)
