"""The time, memory and cores of the processes that this one has started. Linux only."""

import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import psutil

from benchmarks.speed.figures import peak_gb

_ROLES = ("api", "scheduler", "worker")


@dataclass
class Spent:
    seconds: float = 0.0
    """On the clock."""
    cpu: Counter[str] = field(default_factory=Counter)
    """Seconds, by the kind of process."""

    def each_of(self, count: int) -> str:
        scale = 1e3 / count
        shares = ", ".join(f"{name} {seconds * scale:.1f}" for name, seconds in self.cpu.most_common())
        return f"ms each: {self.seconds * scale:.1f}; CPU {self.cpu.total() * scale:.1f} ({shares})"

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s (CPU {self.cpu.total():.3g})"


@contextmanager
def spending(spent: Spent | None = None) -> Iterator[Spent]:
    """It adds to `spent`, if that is given."""
    spent, before, started = spent or Spent(), _cpu_seconds(), time.perf_counter()
    yield spent
    spent.seconds += time.perf_counter() - started
    spent.cpu += _cpu_seconds() - before


def peaks_gb() -> dict[str, float]:
    """The largest of each kind of `v2t` process."""
    peaks = sorted((peak_gb(process.pid), role) for process, role in _processes() if role in _ROLES)
    return {role: peak for peak, role in peaks}


def pin_to(cores: int) -> None:
    """Every thread of the API, workers, scheduler, Postgres and Redis. What they start later inherits it."""
    last = sorted(os.sched_getaffinity(0))[-cores:]
    for process, _ in _processes():
        with suppress(psutil.NoSuchProcess):
            for thread in process.threads():
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread.id, last)


def _cpu_seconds() -> Counter[str]:
    """A process that has ended counts in its parent's time. This one's children that end are commands."""
    seconds = Counter(command=sum(os.times()[2:4]))
    for process, role in _processes():
        with suppress(psutil.NoSuchProcess):
            seconds[role] += sum(process.cpu_times()[:4])
    return seconds


def _processes() -> Iterator[tuple[psutil.Process, str]]:
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            yield process, next((word for word in process.cmdline() if word in _ROLES), process.name())
