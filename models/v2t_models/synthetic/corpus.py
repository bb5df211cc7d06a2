"""A corpus of the drawn talker, for the demo and the tests. Scores on it say nothing about real lips."""

from collections.abc import Iterator
from math import prod
from pathlib import Path

import numpy as np

from v2t_models.evaluation.corpus import SYNTHETIC_NOTE, Corpus, load_corpus
from v2t_models.evaluation.files import bad_corpus
from v2t_models.parallel import mapped
from v2t_models.progress import Progress, unreported
from v2t_models.synthetic.footage import draw_frames, write_video

SLOTS = {
    "action": ("move", "fetch", "leave", "watch", "show"),
    "number": ("two", "three", "four", "five", "seven"),
    "colour": ("black", "white", "green", "purple", "yellow"),
    "things": ("vans", "boats", "keys", "shoes", "maps"),
}
GRAMMAR = (
    "#JSGF V1.0;\ngrammar drawn;\n"
    f"public <order> = {' '.join(f'<{slot}>' for slot in SLOTS)};\n"
    + "".join(f"<{slot}> = {' | '.join(words)};\n" for slot, words in SLOTS.items())
)
MAX_CLIPS = prod(map(len, SLOTS.values()))

_TALKER = "drawn"
_NOTE = "These clips are synthetic: v2t drew them. Scores on them say nothing about real lips.\n"

Sentence = tuple[str, ...]


def draw_corpus(
    folder: Path, train: int, test: int, seed: int = 0, progress: Progress = unreported
) -> Corpus:
    """Write `train` and `test` clips, their words and the grammar. No sentence is said twice."""
    if min(train, test) < 1 or train + test > MAX_CLIPS:
        raise bad_corpus(f"Draw at least one clip for each list, and {MAX_CLIPS} in all at most.")
    (folder / _TALKER).mkdir(parents=True, exist_ok=True)
    names = [f"{role}-{at:03}" for role, count in (("train", train), ("test", test)) for at in range(count)]
    sentences = list(_sentences(np.random.default_rng(seed)))

    def draw_clip(index: int) -> None:
        clip = folder / _TALKER / f"{names[index]}.mp4"
        write_video(clip, draw_frames(sentences[index], (seed, index)).frames)
        clip.with_suffix(".txt").write_text(" ".join(sentences[index]) + "\n")

    mapped(draw_clip, range(len(names)), progress)
    train_list, test_list, grammar = (
        folder / (_TALKER + end) for end in ("-train.txt", "-test.txt", ".jsgf")
    )
    train_list.write_text("\n".join(names[:train]) + "\n")
    test_list.write_text("\n".join(names[train:]) + "\n")
    grammar.write_text(GRAMMAR)
    (folder / SYNTHETIC_NOTE).write_text(_NOTE)
    return load_corpus(folder, train_list, test_list, grammar)


def _sentences(rng: np.random.Generator) -> Iterator[Sentence]:
    """Every sentence once, in rounds that each use every word once.

    A round steps through all the slots together. Rounds differ in how far each slot is ahead of the first.
    """
    slots = [rng.permutation(words).tolist() for words in SLOTS.values()]
    size = len(slots[0])
    for leads in rng.permutation(list(np.ndindex(1, *[size] * (len(slots) - 1)))):
        for step in rng.permutation(size):
            yield tuple(words[(step + lead) % size] for words, lead in zip(slots, leads, strict=True))
