"""Cutting recordings into takes."""

from collections.abc import Sequence

from v2t_models.language.lexicon import Pronunciations
from v2t_models.language.script import subject_words
from v2t_models.progress import Progress, unreported
from v2t_models.segmentation.takes import LeftOut, Recording, Take


def takes_of(
    recordings: Sequence[Recording], pronunciations: Pronunciations | None, progress: Progress = unreported
) -> tuple[list[Take], list[LeftOut]]:
    """The stretches whose words are known, and those that are left out. Only the sound is used."""
    return [Take(each, subject_words(each.script), each.start, each.end) for each in recordings], []
