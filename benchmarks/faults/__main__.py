"""Break the running service in the ways that it must survive. It reads the drawn talker. Linux only.

python -m benchmarks.faults [PART...] [--seed N]
"""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.faults.bench import Bench, Footage, draw_footage
from benchmarks.faults.load import load
from benchmarks.faults.poison import poison
from benchmarks.faults.rig import deployed_rig, embedded_rig
from benchmarks.faults.storm import deployed_faults, embedded_faults, resumes, storm
from benchmarks.faults.tampering import tampering, verifies
from benchmarks.faults.uploads import broken_upload, full_disk


class Part(StrEnum):
    DEPLOYED = "deployed"
    EMBEDDED = "embedded"
    LOAD = "load"


def main(parts: Annotated[list[Part] | None, typer.Argument()] = None, seed: int = 0) -> None:
    with TemporaryDirectory(prefix="v2t-faults-") as scratch:
        footage = draw_footage(Path(scratch, "footage"))
        held = [each for part in parts or Part for each in checks(part, Path(scratch, part), footage, seed)]
    print(f"{sum(held)} of {len(held)} checks held.")
    raise typer.Exit(not all(held))


def checks(part: Part, home: Path, footage: Footage, seed: int) -> Iterator[bool]:
    print(f"\n== {part}", flush=True)
    with (embedded_rig if part is Part.EMBEDDED else deployed_rig)(home) as rig:
        bench = Bench(rig, footage)
        match part:
            case Part.DEPLOYED:
                yield storm(bench, deployed_faults(rig), seed)
                yield poison(bench)
                yield from full_disk(bench)
                yield from broken_upload(bench)
                yield verifies(rig)
                yield from tampering(bench)
            case Part.EMBEDDED:
                yield storm(bench, embedded_faults(rig), seed)
                yield resumes(bench)
                yield verifies(rig)
            case Part.LOAD:
                yield load(bench)


if __name__ == "__main__":
    typer.run(main)
