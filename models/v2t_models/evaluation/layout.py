"""Whose clips a folder with no lists holds, and where their words are. GRID's forms are among those read.

s1/NAME.mpg   s1/video/mpg_6000/NAME.mpg   s1_processed/NAME.mpg   video/s1/NAME.mpg
NAME.align beside the clip, or in s1/align/ or alignments/s1/
"""

import mimetypes
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from v2t_models.evaluation.files import bad_corpus
from v2t_models.language.text import some_of

TRANSCRIPT_ENDINGS = (".align", ".txt")
NOT_VIDEO_ENDINGS = {
    *TRANSCRIPT_ENDINGS,
    *(".srt", ".vtt", ".textgrid", ".ctm", ".eaf", ".lab", ".docx", ".md", ".json", ".xml", ".csv"),
    *(".wav", ".flac", ".mp3", ".m4a", ".jpg", ".jpeg", ".png", ".npy", ".npz", ".bak"),
}
_NOT_TALKERS = {"video", "videos", "mpg_6000", "align", "alignments"}

_Owner = tuple[str, ...]
"""The folders above a file that could name a talker."""
_Files = dict[str, list[Path]]
"""By their stems."""


def talkers_in(folder: Path, files: Iterable[Path]) -> dict[str, dict[Path, list[Path]]]:
    """For each talker, their videos, each with the files that hold its words."""
    videos, transcripts = _sorted_out(folder, files)
    if not videos:
        raise bad_corpus("The folder holds no video. Give one with a sub-folder of clips for each talker.")
    if len(videos) > 1 and (odd := ["/".join(owner) or "." for owner in videos if len(owner) != 1]):
        raise bad_corpus(
            f"It is not clear whose clips those in {some_of(odd)} are. Give a folder that has one sub-folder "
            "for each talker, or add lists."
        )
    matched = {owner for owner in videos if _mostly_in(videos[owner], transcripts.get(owner, {}))}
    spare = [own for owner, own in transcripts.items() if owner not in matched]
    return {
        "/".join(owner) or folder.resolve().name: _paired(own, transcripts.get(owner, {}), spare)
        for owner, own in videos.items()
    }


def _sorted_out(folder: Path, files: Iterable[Path]) -> tuple[dict[_Owner, _Files], dict[_Owner, _Files]]:
    """The videos and the transcripts. A file of an unknown kind is a video if it has words."""
    videos: dict[_Owner, _Files] = defaultdict(lambda: defaultdict(list))
    transcripts: dict[_Owner, _Files] = defaultdict(lambda: defaultdict(list))
    shown = sorted(
        path for path in files if not any(part[0] == "." for part in path.relative_to(folder).parts)
    )
    for path in shown:
        if path.suffix.lower() in TRANSCRIPT_ENDINGS:
            transcripts[_owner(folder, path)][path.stem].append(path)
    for path in shown:
        owner, kind = _owner(folder, path), mimetypes.guess_type(path.name)[0] or ""
        has_words = path.stem in transcripts.get(owner, {})
        if path.suffix.lower() not in NOT_VIDEO_ENDINGS and (has_words or kind.startswith("video/")):
            videos[owner][path.stem].append(path)
    return videos, transcripts


def _owner(folder: Path, path: Path) -> _Owner:
    names = (part.removesuffix("_processed") for part in path.relative_to(folder).parent.parts)
    return tuple(dict.fromkeys(name for name in names if name.lower() not in _NOT_TALKERS))


def _paired(videos: _Files, own: _Files, spare: list[_Files]) -> dict[Path, list[Path]]:
    """GRID's archive files some talkers' alignments under another's number. The clips' names show whose."""
    if twins := next((paths for paths in videos.values() if len(paths) > 1), None):
        names = [f"{path.parent.name}/{path.name}" for path in twins]
        raise bad_corpus(f"{some_of(names)} are one talker's, and share a name. Keep one of them.")
    fitting = [each for each in spare if _mostly_in(videos, each)]
    words = fitting[0] if len(fitting) == 1 and not _mostly_in(videos, own) else own
    return {paths[0]: words.get(stem, []) for stem, paths in videos.items()}


def _mostly_in(videos: _Files, transcripts: _Files) -> bool:
    return 2 * len(videos.keys() & transcripts.keys()) > len(videos)
