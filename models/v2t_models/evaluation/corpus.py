"""A folder of clips with known words, split into a train list and a test list.

    TALKER-train.txt, TALKER-test.txt    clip names, one a line
    TALKER/NAME.mp4                      with any video ending
    TALKER/NAME.align or NAME.txt        the words
    *.jsgf, pronunciations.json          optional
    SYNTHETIC.md                         present where the talker is drawn

Messages name files but not their folders, as everywhere in the lip reader.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter, ValidationError

from v2t_models.errors import InputError
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.text import lines_of, some_of, words_of
from v2t_models.transcripts.reading import read_transcript

SYNTHETIC_NOTE = "SYNTHETIC.md"

_TRANSCRIPT_ENDINGS = (".align", ".txt")
_NOT_VIDEO_ENDINGS = {
    *_TRANSCRIPT_ENDINGS,
    *(".srt", ".vtt", ".textgrid", ".ctm", ".eaf", ".lab", ".docx", ".md", ".json", ".xml", ".csv"),
    *(".wav", ".flac", ".mp3", ".m4a", ".jpg", ".jpeg", ".png", ".npy", ".npz", ".bak"),
}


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


def load_corpus(
    folder: Path, train_list: Path | None = None, test_list: Path | None = None, grammar: Path | None = None
) -> Corpus:
    """Read and check everything but the video. A file that is not given is looked for in `folder`."""
    if not folder.is_dir():
        raise _bad(f"There is no folder {folder.name!r}. Give the folder that holds the lists and the clips.")
    files = _files_by_stem(folder)
    train = _utterances(train_list or _list_in(folder, "train"), folder, files)
    test = _utterances(test_list or _list_in(folder, "test"), folder, files)
    trained_on = {utterance.path.resolve() for utterance in train}
    if both := [utterance.name for utterance in test if utterance.path.resolve() in trained_on]:
        raise _bad(f"Both lists hold {some_of(both)}, which would flatter the score. Keep each clip in one.")
    return Corpus(
        train,
        test,
        _grammar(grammar or _only_file(folder, "*.jsgf", "grammar")),
        _pronunciations(folder / "pronunciations.json"),
        synthetic=(folder / SYNTHETIC_NOTE).is_file(),
    )


def _list_in(folder: Path, role: str) -> Path:
    if found := _only_file(folder, f"*{role}.txt", f"{role} list"):
        return found
    raise _bad(f"The corpus has no {role} list. Add TALKER-{role}.txt, with a clip's name on each line.")


def _only_file(folder: Path, pattern: str, role: str) -> Path | None:
    found = sorted(path for path in folder.glob(pattern) if not path.name.startswith("."))
    if len(found) > 1:
        raise _bad(f"The {role} could be any of {some_of([path.name for path in found])}. Say which to use.")
    return found[0] if found else None


def _files_by_stem(folder: Path) -> dict[str, list[Path]]:
    """The files in `folder` and below. Its own sub-folders may be links."""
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
            raise _bad(f"The corpus has no video for {some_of(missing)}. List one clip's name on each line.")
        for name, videos in found:
            if len(videos) > 1:
                choices = some_of([video.relative_to(folder).as_posix() for video in videos])
                raise _bad(f"{name!r} could be any of {choices}. Write one of those in the list.")
        clips = Counter(videos[0] for _, videos in found)
        if repeated := [clip.stem for clip, count in clips.items() if count > 1]:
            raise _bad(f"It holds {some_of(repeated)} more than once. List each clip once.")
    return tuple(Utterance(clip.stem, clip, _words_beside(clip, files[clip.stem])) for clip in clips)


def _names(listing: Path) -> list[str]:
    """A spreadsheet may quote a name, or leave a separator after it."""
    names = [line.strip().rstrip(",;").strip('"') for line in lines_of(_text(listing))]
    if names := [name for name in names if name and not name.startswith("#")]:
        return names
    raise _bad("It names no clips. List one clip's name on each line.")


def _videos_named(name: str, files: dict[str, list[Path]], talker: Path) -> list[Path]:
    """`name` may have folders before it and an ending after it. The talker's own folder is preferred."""
    wanted = PurePosixPath(name.replace("\\", "/"))
    tail = -len(wanted.parts)
    videos = [
        path
        for stem in dict.fromkeys([wanted.name, wanted.stem])
        for path in files.get(stem, [])
        if path.suffix.lower() not in _NOT_VIDEO_ENDINGS
        and wanted.parts in (path.parts[tail:], path.with_suffix("").parts[tail:])
    ]
    if len(wanted.parts) == 1 and talker.is_dir():
        return [video for video in videos if video.is_relative_to(talker)]
    return videos


def _words_beside(clip: Path, namesakes: list[Path]) -> tuple[str, ...]:
    readings = set()
    for path in namesakes:
        if path.parent == clip.parent and path.suffix.lower() in _TRANSCRIPT_ENDINGS:
            with _about(path):
                readings.add(words_of(read_transcript(path.read_bytes()).text))
    if not readings:
        raise _bad(f"{clip.name} has no words. Put {clip.stem}.txt or {clip.stem}.align beside it.")
    if len(readings) > 1:
        raise _bad(f"{clip.stem}.txt and {clip.stem}.align hold different words. Correct or remove one.")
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
            raise _bad(f'{first["msg"]}{place}. Write it as in {{"z": ["Z EH D"]}}.') from None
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
        raise _bad(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise _bad(f"{path.name} cannot be read: {error.strerror}. Check its name and place.") from None


def _bad(detail: str) -> InputError:
    return InputError("bad_corpus", detail)
