"""What the parts of the benchmark share."""

from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from tests.support.footage import without_audio
from v2t_models.evaluation.corpus import Corpus, Utterance


@dataclass(frozen=True)
class Stock:
    corpus: Corpus
    model: Path
    """Of the whole train list."""
    degrade: Path
    scratch: Path
    """What is made here is kept for later parts."""

    def clips(self, count: int) -> list[Utterance]:
        """The test list, repeated as need be, with no sound and no name that spells its words."""
        silent = []
        for number, clip in enumerate(self.corpus.test[:count]):
            path = self.scratch / f"{number}{clip.path.suffix}"
            silent.append(
                Utterance(str(number), path if path.exists() else without_audio(clip.path, path), clip.words)
            )
        return list(islice(cycle(silent), count))
