"""HTK's Standard Lattice Format, written a passage at a time."""

import math
import re
import shutil
from collections.abc import Iterable
from typing import IO

from v2t.exports.cautions import comments
from v2t.exports.dossier import Dossier
from v2t.runtime import Runtime
from v2t.transcriptions.lattices import Items, StoredLattice
from v2t.transcriptions.tables import Level

_KEY = (
    "The links are readings that competed, and most are wrong. a is the visual score and l the language "
    "score, as unscaled natural logarithms. p is a link's share of the lattice, and NOT the chance that it "
    "is right. <sil> is a pause, <unk> unknown speech and <gap> a stretch that was not seen."
)
_AWKWARD = re.compile(r"""^['"]|\\""")


def write_slf(dossier: Dossier, out: IO[bytes], runtime: Runtime, level: Level) -> None:
    """The counts come first, and every node before any link, so both wait in drafts."""
    stored = StoredLattice(runtime, dossier.job.id, level, -math.inf, math.inf)
    store, notes = runtime.store, [*comments(dossier), f"A lattice of {level}s. {_KEY}"]
    with store.draft() as a, store.draft() as b, a.open("w+b") as nodes, b.open("w+b") as links:
        lattice = _Lattice(nodes, links)
        lattice.fill(zip(stored.nodes(), stored.arcs(), strict=True), *dossier.span)
        out.write(f"VERSION=1.0\nUTTERANCE={dossier.job.id}\n".encode())
        out.writelines(f"# {note}\n".encode() for note in notes)
        out.write(f"N={lattice.nodes} L={lattice.links}\n".encode())
        for part in (nodes, links):
            part.seek(0)
            shutil.copyfileobj(part, out)


class _Lattice:
    """HTK wants nodes numbered from 0, one start and one end. A range that cuts through words has several."""

    def __init__(self, nodes: IO[bytes], links: IO[bytes]) -> None:
        self._node_lines, self._link_lines = nodes, links
        self.nodes = self.links = 0

    def fill(self, passages: Iterable[tuple[Items, Items]], start: float, end: float) -> None:
        loose: dict[int, int] = {}  # The number of each stored node that no link leaves yet.
        for nodes, arcs in passages:
            if not self.nodes:
                self._node(min(start, *(node["time"] for node in nodes)))
            numbers = loose | {node["id"]: self._node(node["time"]) for node in nodes}
            for each in sorted(numbers.keys() - loose.keys() - {arc["target"] for arc in arcs}):
                self._link(0, numbers[each], "!NULL")
            for arc in arcs:
                scores = (
                    f" a={arc['visual_score']:.4f} l={arc['language_score']:.4f} p={arc['posterior']:.6g}"
                )
                self._link(numbers[arc["source"]], numbers[arc["target"]], _escaped(arc["label"]) + scores)
            loose = {each: numbers[each] for each in numbers.keys() - {arc["source"] for arc in arcs}}
            end = max([end, *(node["time"] for node in nodes)])
        if not self.nodes:
            self._link(self._node(start), self._node(end), "<gap> a=0 l=0 p=1")
            return
        last = self._node(end)
        for number in sorted(loose.values()):
            self._link(number, last, "!NULL")

    def _node(self, time: float) -> int:
        self._node_lines.write(f"I={self.nodes} t={time:.3f}\n".encode())
        self.nodes += 1
        return self.nodes - 1

    def _link(self, source: int, target: int, rest: str) -> None:
        self._link_lines.write(f"J={self.links} S={source} E={target} W={rest}\n".encode())
        self.links += 1


def _escaped(label: str) -> str:
    """HTK takes a leading quote for the start of a quoted string."""
    return _AWKWARD.sub(r"\\\g<0>", label)
