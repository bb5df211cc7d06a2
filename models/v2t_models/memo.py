"""Remembering results for as long as the model that they belong to is in use."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, ref

Function = TypeVar("Function", bound=Callable[..., Any])


def per_model(size: int) -> Callable[[Function], Function]:
    """An `lru_cache` for each first argument. One for all would keep old models, which are large, alive."""

    def decorate(function: Function) -> Function:
        caches: WeakKeyDictionary[Any, Callable[..., Any]] = WeakKeyDictionary()

        @wraps(function)
        def remembered(model: Any, *arguments: Any) -> Any:
            if model not in caches:
                caches[model] = lru_cache(size)(partial(_call, function, ref(model)))
            return caches[model](*arguments)

        return cast(Function, remembered)

    return decorate


def _call(function: Callable[..., Any], model: Callable[[], Any], *arguments: Any) -> Any:
    return function(model(), *arguments)
