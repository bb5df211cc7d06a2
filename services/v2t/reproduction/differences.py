"""Where two JSON values differ. Numbers are compared exactly."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from v2t.audit.canonical import canonical


@dataclass(frozen=True)
class Difference:
    where: str
    """Such as `words[3].confidence`."""
    stored: Any
    now: Any
    """Either is None where that side has nothing."""
    others: int = 0
    """How many more values differ in the same lattice."""


def differences(where: str, stored: object, now: object) -> Iterator[Difference]:
    return _within(where, *(json.loads(canonical(each)) for each in (stored, now)))


def row_differences(
    section: str, stored: Iterable[object], now: Iterable[object], first_only: bool = False
) -> Iterator[Difference]:
    """Only one pair of rows is in memory. With `first_only`, a row's further differences are counted."""
    for position, pair in enumerate(zip_longest(stored, now)):
        found = differences(f"{section}[{position}]", *pair)
        if not first_only:
            yield from found
        elif first := next(found, None):
            yield Difference(first.where, _brief(first.stored), _brief(first.now), sum(1 for _ in found))


def _within(where: str, stored: Any, now: Any) -> Iterator[Difference]:
    if stored == now:
        return
    if isinstance(stored, dict) and isinstance(now, dict):
        for name in stored | now:
            yield from _within(f"{where}.{name}".removeprefix("."), stored.get(name), now.get(name))
    elif isinstance(stored, list) and isinstance(now, list):
        for position, pair in enumerate(zip_longest(stored, now)):
            yield from _within(f"{where}[{position}]", *pair)
    elif canonical(stored) != canonical(now):  # NaN is the one value that differs from itself.
        yield Difference(where, stored, now)


def _brief(value: Any) -> Any:
    """A whole lattice that only one side has is named without its nodes and arcs."""
    if isinstance(value, dict):
        return {name: each for name, each in value.items() if not isinstance(each, list)}
    return value
