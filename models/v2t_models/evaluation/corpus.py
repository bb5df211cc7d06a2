"""A folder of clips with known words, split into a train list and a test list.

    TALKER-train.txt, TALKER-test.txt    clip names, one a line
    TALKER/NAME.mp4                      with any video ending
    TALKER/NAME.align or NAME.txt        the words
    *.jsgf, pronunciations.json          optional
    SYNTHETIC.md                         present where the talker is drawn

With no lists, each sub-folder of clips is a talker's, as `layout` describes.
Messages name files but not their folders, as everywhere in the lip reader.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from v2t_models.errors import InputError
from v2t_models.evaluation.layout import NOT_VIDEO_ENDINGS, TRANSCRIPT_ENDINGS, bad_corpus, talkers_in
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.text import lines_of, some_of, words_of
from v2t_models.transcripts.reading import read_transcript

Item = TypeVar("Item")

SYNTHETIC_NOTE = "SYNTHETIC.md"

_TESTED_EVERY = 5
"""Clips, where there are no lists."""


@dataclass(frozen=True)
class Utterance:
    name: str
    path: Path
    words: tuple[str, ...]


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


def has_lists(folder: Path) -> bool:
    return any(_files_like(folder, f"*{role}.txt") for role in ("train", "test"))


def load_talkers(
    folder: Path, chosen: Sequence[str] = (), most: int | None = None, grammar: Path | None = None
) -> Talkers:
    """At `most` so many clips of each of the `chosen` talkers, or of all. A test list is never opened.

    They are the first of a train list or, with no lists, the first after a seeded shuffle.
    """
    files = _files_by_stem(folder)
    if has_lists(folder):
        lists = {re.sub(r"[-_]?train$", "", path.stem): path for path in _files_like(folder, "*train.txt")}
        named = _chosen(lists or {"": _list_in(folder, "train")}, chosen)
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
    files = _files_by_stem(folder)
    train = _utterances(train_list or _list_in(folder, "train"), folder, files)
    test = _utterances(test_list or _list_in(folder, "test"), folder, files)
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
        _grammar(grammar or _only_file(folder, "*.jsgf", "grammar")),
        _pronunciations(folder / "pronunciations.json"),
        (folder / SYNTHETIC_NOTE).is_file(),
    )


def _list_in(folder: Path, role: str) -> Path:
    if found := _only_file(folder, f"*{role}.txt", f"{role} list"):
        return found
    raise bad_corpus(
        f"The corpus has no {role} list. Add TALKER-{role}.txt, with a clip's name on each line."
    )


def _files_like(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if not path.name.startswith("."))


def _only_file(folder: Path, pattern: str, role: str) -> Path | None:
    found = _files_like(folder, pattern)
    if len(found) > 1:
        raise bad_corpus(
            f"The {role} could be any of {some_of([path.name for path in found])}. Say which to use."
        )
    return found[0] if found else None


def _files_by_stem(folder: Path) -> dict[str, list[Path]]:
    """The files in `folder` and below. Its own sub-folders may be links."""
    if not folder.is_dir():
        raise bad_corpus(
            f"There is no folder {folder.name!r}. Give the folder that holds the lists and the clips."
        )
    files = defaultdict(list)
    for child in sorted(folder.iterdir()):
        for path in sorted(child.rglob("*")) if child.is_dir() else [child]:
            if path.is_file():
                files[path.stem].append(path)
    return dict(files)


def _utterances(listing: Path, folder: Path, files: dict[str, list[Path]]) -> tuple[Utterance, ...]:
    talker = folder / re.sub(r"[-_](train|test)$", "", listing.stem)
    with _about(listing):
        found = [(name, _videos_named(name, files, talker)) for name in _names(listing)]
        if missing := [name for name, videos in found if not videos]:
            raise bad_corpus(
                f"The corpus has no video for {some_of(missing)}. List one clip's name on each line."
            )
        for name, videos in found:
            if len(videos) > 1:
                choices = some_of([video.relative_to(folder).as_posix() for video in videos])
                raise bad_corpus(f"{name!r} could be any of {choices}. Write one of those in the list.")
        clips = Counter(videos[0] for _, videos in found)
        if repeated := [clip.stem for clip, count in clips.items() if count > 1]:
            raise bad_corpus(f"It holds {some_of(repeated)} more than once. List each clip once.")
    return tuple(Utterance(clip.stem, clip, _words_beside(clip, files[clip.stem])) for clip in clips)


def _names(listing: Path) -> list[str]:
    """A spreadsheet may quote a name, or leave a separator after it."""
    names = [line.strip().rstrip(",;").strip('"') for line in lines_of(_text(listing))]
    if names := [name for name in names if name and not name.startswith("#")]:
        return names
    raise bad_corpus("It names no clips. List one clip's name on each line.")


def _videos_named(name: str, files: dict[str, list[Path]], talker: Path) -> list[Path]:
    """`name` may have folders before it and an ending after it. The talker's own folder is preferred."""
    wanted = PurePosixPath(name.replace("\\", "/"))
    tail = -len(wanted.parts)
    videos = [
        path
        for stem in dict.fromkeys([wanted.name, wanted.stem])
        for path in files.get(stem, [])
        if path.suffix.lower() not in NOT_VIDEO_ENDINGS
        and wanted.parts in (path.parts[tail:], path.with_suffix("").parts[tail:])
    ]
    if len(wanted.parts) == 1 and talker.is_dir():
        return [video for video in videos if video.is_relative_to(talker)]
    return videos


def _words_beside(clip: Path, namesakes: list[Path]) -> tuple[str, ...]:
    beside = (path for path in namesakes if path.parent == clip.parent)
    return _words_in(clip, (path for path in beside if path.suffix.lower() in TRANSCRIPT_ENDINGS))


def _words_in(clip: Path, transcripts: Iterable[Path]) -> tuple[str, ...]:
    readings = set()
    for path in transcripts:
        with _about(path):
            readings.add(words_of(read_transcript(path.read_bytes()).text))
    if not readings:
        raise bad_corpus(f"{clip.name} has no words. Put {clip.stem}.txt or {clip.stem}.align beside it.")
    if len(readings) > 1:
        raise bad_corpus(f"Two transcripts of {clip.name} hold different words. Correct or remove one.")
    return readings.pop()


def _grammar(path: Path | None) -> str | None:
    if path is None:
        return None
    with _about(path):
        parse_jsgf(text := _text(path))
    return text


def _pronunciations(path: Path) -> dict[str, list[str]]:
    if not path.exists():
        return {}
    with _about(path):
        try:
            entries = TypeAdapter(dict[str, list[str]]).validate_json(_text(path))
        except ValidationError as error:
            first = error.errors()[0]
            place = f" at {first['loc'][0]!r}" if first["loc"] else ""
            raise bad_corpus(f'{first["msg"]}{place}. Write it as in {{"z": ["Z EH D"]}}.') from None
        lexicon_for((), entries)
    return entries


def _text(path: Path) -> str:
    text = path.read_text(encoding="utf-8-sig")
    if "\0" in text:
        raise UnicodeError
    return text


@contextmanager
def _about(path: Path) -> Iterator[None]:
    """Put the file's name before whatever goes wrong with it."""
    try:
        yield
    except InputError as error:
        raise InputError(error.code, f"{path.name}: {error}") from None
    except UnicodeError:
        raise bad_corpus(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise bad_corpus(f"{path.name} cannot be read: {error.strerror}. Check its name and place.") from None
