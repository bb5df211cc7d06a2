"""Videos and their transcripts on the user's disk, found by the same rules as in a zip."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from v2t.archives.faults import Fault
from v2t.archives.pairing import is_clutter, is_named_as_video, is_transcript, paired
from v2t_models.errors import InputError


@dataclass(frozen=True)
class Found:
    path: Path
    name: str
    """Its path inside the folder that was searched."""


@dataclass(frozen=True)
class Take:
    video: Path
    said: Path | str
    """A transcript, or the words themselves."""


def require_files(paths: Sequence[Path]) -> None:
    """Before anything is sent, so that a mistyped name leaves nothing half done."""
    if missing := [str(path) for path in paths if not path.exists()]:
        raise InputError("bad_file", f"There is no such file or folder: {', '.join(map(repr, missing))}.")


def videos_in(folder: Path) -> list[Path]:
    videos = [each.path for each in _below(folder) if _is_video(each)]
    if not videos:
        raise InputError("bad_file", f"There is no video in {folder}.")
    return videos


def takes_in(paths: Sequence[Path]) -> list[Take]:
    """Those in each folder, and each named video with the transcript beside it: all of them, or none."""
    takes: list[Take] = []
    faults: list[Fault] = []
    named = dict.fromkeys(path for path in paths if not path.is_dir())
    for folder in filter(Path.is_dir, paths):
        found = list(_below(folder))
        _pair(folder, found, list(filter(_is_video, found)), None, takes, faults)
    for folder in dict.fromkeys(path.parent for path in named):
        found = [_found(folder, path) for path in sorted(folder.iterdir()) if path.is_file()]
        found = [each for each in found if each.path in named or not is_clutter(each)]
        wanted = [each for each in found if each.path in named]
        videos = [
            each for each in found if is_named_as_video(each) or (each.path in named and _is_video(each))
        ]
        _pair(folder, found, videos, {each.name for each in wanted}, takes, faults)
    if faults:
        lines = (f"{fault.name!r}: {fault.detail}" for fault in sorted(faults))
        raise InputError(
            "bad_members", "\n".join(["Nothing was enrolled. Correct these files first:", *lines])
        )
    if paths and not takes:
        raise InputError("bad_file", "There is no video among those files.")
    return takes


def _pair(
    folder: Path,
    found: Sequence[Found],
    videos: Sequence[Found],
    wanted: set[str] | None,
    takes: list[Take],
    faults: list[Fault],
) -> None:
    """Add what concerns the `wanted` names, or all of them, to `takes` and `faults`."""
    pairing = paired(videos, list(filter(is_transcript, found)))
    takes += [
        Take(video.path, said.path) for video, said in pairing.pairs if not wanted or video.name in wanted
    ]
    own = [each for each in pairing.faults if not wanted or each.name in wanted]
    faults += [Fault(str(folder / each.name), each.code, each.detail) for each in own]


def _below(folder: Path) -> Iterator[Found]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        folders[:] = sorted(name for name in folders if not is_clutter(Found(Path(name), name)))
        found = (_found(folder, Path(parent, name)) for name in sorted(names))
        yield from (each for each in found if not is_clutter(each))


def _found(folder: Path, path: Path) -> Found:
    return Found(path, unicodedata.normalize("NFC", path.relative_to(folder).as_posix()))


def _is_video(found: Found) -> bool:
    """Only a file with an unknown ending is opened, as FFmpeg is slow to load."""
    if is_named_as_video(found) or is_transcript(found) or not found.path.is_file():
        return is_named_as_video(found)
    from v2t_models.video.probe import probe

    try:
        probe(found.path)
    except InputError as error:
        return error.code not in ("not_video", "empty_file")
    return True
