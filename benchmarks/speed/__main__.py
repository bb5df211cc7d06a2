"""Speed and memory, as ratios beside their targets. Linux only, and the machine should be idle.

python -m benchmarks.speed CORPUS [PART...] [--model FILE] [--degrade PATH]
"""

import inspect
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.speed import decoding, growth, reading, service
from benchmarks.speed.figures import report
from benchmarks.speed.stock import Stock
from v2t_models.evaluation.corpus import load_corpus

PARTS = {
    name: part
    for module in (service, reading, decoding, growth)
    for name, part in vars(module).items()
    if inspect.isgeneratorfunction(part) and part.__module__ == module.__name__ and not name.startswith("_")
}


def main(
    corpus: Path,
    parts: Annotated[list[str] | None, typer.Argument(help=f"By default, all: {', '.join(PARTS)}.")] = None,
    model: Annotated[Path | None, typer.Option(exists=True, help="Use it, and skip training.")] = None,
    degrade: Annotated[Path | None, typer.Option(help="By default, tools/degrade beside the corpus.")] = None,
) -> None:
    if unknown := set(parts or ()) - set(PARTS):
        raise typer.BadParameter(f"There is no part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    names = ["training"] * (model is None) + [name for name in parts or PARTS if name != "training"]
    with TemporaryDirectory(prefix="v2t-speed-") as folder:
        scratch, degrade = Path(folder), degrade or corpus.resolve().parent / "tools/degrade"
        stock = Stock(load_corpus(corpus), model or scratch / "model", degrade, scratch)
        for name in names:
            started = time.perf_counter()
            # A process of its own, so that no part's memory or warm caches count for another.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                process.submit(report, PARTS[name], stock).result()
            print(f"({name} took {time.perf_counter() - started:.0f} s)\n", flush=True)


if __name__ == "__main__":
    typer.run(main)
