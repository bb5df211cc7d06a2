"""A folder of clips with known words, split into a train list and a test list.

    TALKER-train.txt, TALKER-test.txt    clip names, one a line
    TALKER/NAME.mp4                      with any video ending
    TALKER/NAME.align or NAME.txt        the words
    *.jsgf, pronunciations.json          optional
    SYNTHETIC.md                         present where the talker is drawn

With no lists, each sub-folder of clips is a talker's, as `layout` describes.
"""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from v2t_models.evaluation.files import about, bad_corpus, files_by_stem, files_like, only_file, text_of
from v2t_models.evaluation.layout import TRANSCRIPT_ENDINGS, talkers_in
from v2t_models.evaluation.lists import has_lists, list_in, listed_clips
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.script import plain_script
from v2t_models.language.text import some_of, words_of
from v2t_models.segmentation.takes import Recording
from v2t_models.transcripts.formats import record_of
from v2t_models.video.source import Video

Item = TypeVar("Item")

SYNTHETIC_NOTE = "SYNTHETIC.md"

_TESTED_EVERY = 5
"""Clips, where there are no lists."""


@dataclass(frozen=True)
class Utterance:
    name: str
    path: Path
    words: tuple[str, ...]

    def recording(self) -> Recording:
        return Recording(Video(self.path), plain_script(self.words), self.name)


@dataclass(frozen=True)
class Corpus:
    train: tuple[Utterance, ...]
    test: tuple[Utterance, ...]
    grammar: str | None
    """JSGF text."""
    pronunciations: dict[str, list[str]]
    synthetic: bool


@dataclass(frozen=True)
class Talkers:
    """Clips that are not yet split. The other fields are a `Corpus`'s."""

    clips: dict[str, tuple[Utterance, ...]]
    """By the talker's name."""
    grammar: str | None
    pronunciations: dict[str, list[str]]
    synthetic: bool

    def as_corpus(self) -> Corpus:
        """There must be only one talker."""
        (clips,) = self.clips.values()
        train, test = split(clips)
        if not test:
            raise bad_corpus(
                f"One clip in {_TESTED_EVERY} is tested, and there are only {len(clips)}. Add more."
            )
        return Corpus(train, test, self.grammar, self.pronunciations, self.synthetic)


def split(items: Sequence[Item]) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """Those to train on, and those to test."""
    kept = len(items) - len(items) // _TESTED_EVERY
    return tuple(items[:kept]), tuple(items[kept:])


def load_talkers(
    folder: Path, chosen: Sequence[str] = (), most: int | None = None, grammar: Path | None = None
) -> Talkers:
    """At `most` so many clips of each of the `chosen` talkers, or of all. A test list is never opened.

    They are the first of a train list or, with no lists, the first after a seeded shuffle.
    """
    files = files_by_stem(folder)
    if has_lists(folder):
        lists = {re.sub(r"[-_]?train$", "", path.stem): path for path in files_like(folder, "*train.txt")}
        named = _chosen(lists or {"": list_in(folder, "train")}, chosen)
        clips = {name: _utterances(path, folder, files)[:most] for name, path in named.items()}
    else:
        found = _chosen(talkers_in(folder, chain(*files.values())), chosen)
        clips = {
            name: tuple(
                Utterance(clip.stem, clip, _words_in(clip, own[clip]))
                for clip in random.Random(0).sample(list(own), len(own))[:most]
            )
            for name, own in found.items()
        }
    return Talkers(clips, *_language_and_origin(folder, grammar))


def load_corpus(
    folder: Path, train_list: Path | None = None, test_list: Path | None = None, grammar: Path | None = None
) -> Corpus:
    """Read and check everything but the video. A file that is not given is looked for in `folder`."""
    files = files_by_stem(folder)
    train = _utterances(train_list or list_in(folder, "train"), folder, files)
    test = _utterances(test_list or list_in(folder, "test"), folder, files)
    trained_on = {utterance.path.resolve() for utterance in train}
    if both := [utterance.name for utterance in test if utterance.path.resolve() in trained_on]:
        raise bad_corpus(
            f"Both lists hold {some_of(both)}, which would flatter the score. Keep each clip in one."
        )
    return Corpus(train, test, *_language_and_origin(folder, grammar))


def _chosen(talkers: dict[str, Item], names: Sequence[str]) -> dict[str, Item]:
    if unknown := [name for name in names if name not in talkers]:
        raise bad_corpus(f"There is no talker {some_of(unknown)}. Choose from {some_of(list(talkers))}.")
    return {name: talkers[name] for name in names or talkers}


def _language_and_origin(folder: Path, grammar: Path | None) -> tuple[str | None, dict[str, list[str]], bool]:
    return (
        _grammar(grammar or only_file(folder, "*.jsgf", "grammar")),
        _pronunciations(folder / "pronunciations.json"),
        (folder / SYNTHETIC_NOTE).is_file(),
    )


def _utterances(listing: Path, folder: Path, files: dict[str, list[Path]]) -> tuple[Utterance, ...]:
    clips = listed_clips(listing, folder, files)
    return tuple(Utterance(clip.stem, clip, _words_beside(clip, files[clip.stem])) for clip in clips)


def _words_beside(clip: Path, namesakes: list[Path]) -> tuple[str, ...]:
    beside = (path for path in namesakes if path.parent == clip.parent)
    return _words_in(clip, (path for path in beside if path.suffix.lower() in TRANSCRIPT_ENDINGS))


def _words_in(clip: Path, transcripts: Iterable[Path]) -> tuple[str, ...]:
    readings = set()
    for path in transcripts:
        with about(path):
            readings.add(_known_words(path))
    if not readings:
        raise bad_corpus(f"{clip.name} has no words. Put {clip.stem}.txt or {clip.stem}.align beside it.")
    if len(readings) > 1:
        raise bad_corpus(f"Two transcripts of {clip.name} hold different words. Correct or remove one.")
    return readings.pop()


def _known_words(path: Path) -> tuple[str, ...]:
    """Without a label or a title. A score needs every word for certain, and all of one person's."""
    _, record = record_of(path.read_bytes())
    if len({(passage.speaker, passage.is_doubtful) for passage in record.passages}) > 1:
        raise bad_corpus("It holds more than one speaker, or perhaps a title. Keep only the talker's words.")
    return words_of(" ".join(passage.text for passage in record.passages))


def _grammar(path: Path | None) -> str | None:
    if path is None:
        return None
    with about(path):
        parse_jsgf(text := text_of(path))
    return text


def _pronunciations(path: Path) -> dict[str, list[str]]:
    if not path.exists():
        return {}
    with about(path):
        try:
            entries = TypeAdapter(dict[str, list[str]]).validate_json(text_of(path))
        except ValidationError as error:
            first = error.errors()[0]
            place = f" at {first['loc'][0]!r}" if first["loc"] else ""
            raise bad_corpus(f'{first["msg"]}{place}. Write it as in {{"z": ["Z EH D"]}}.') from None
        lexicon_for((), entries)
    return entries
