"""A measured ratio beside its targets, and how time and memory are taken."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    must: float | None = None
    aim: float | None = None
    peak_gb: float | None = None
    note: str = ""
    """The times that the ratio is made of."""

    def __str__(self) -> str:
        memory = f"; peak {self.peak_gb:.2f} GB" if self.peak_gb else ""
        return f"{self.name}: {self.value:.3g}{self._verdict}{memory}" + (
            f"\n    {self.note}" if self.note else ""
        )

    @property
    def _verdict(self) -> str:
        if self.must is None or self.aim is None:
            return ""
        met = ((self.value - target) * (self.aim - self.must) >= 0 for target in (self.must, self.aim))
        must, aim = ("met" if each else "MISSED" for each in met)
        return f" (must {self.must:g}, {must}; aim {self.aim:g}, {aim.lower()})"


@contextmanager
def on_one_core() -> Iterator[None]:
    """This thread, and those that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def cpu_seconds(work: Callable[[], object]) -> float:
    """Of all this process's threads. On an idle core it is the time on the clock."""
    started = time.process_time()
    work()
    return time.process_time() - started


def peak_gb(pid: int | str = "self") -> float:
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e9


def report(part: Callable[..., Iterator[Figure]], *arguments: object) -> None:
    for figure in part(*arguments):
        print(figure, flush=True)
