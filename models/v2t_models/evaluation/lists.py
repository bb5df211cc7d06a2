"""A corpus's train and test lists, and the clips that they name."""

import re
from collections import Counter
from pathlib import Path, PurePosixPath

from v2t_models.evaluation.files import about, bad_corpus, files_like, only_file, text_of
from v2t_models.evaluation.layout import NOT_VIDEO_ENDINGS
from v2t_models.language.text import lines_of, some_of


def has_lists(folder: Path) -> bool:
    return any(files_like(folder, f"*{role}.txt") for role in ("train", "test"))


def list_in(folder: Path, role: str) -> Path:
    if found := only_file(folder, f"*{role}.txt", f"{role} list"):
        return found
    raise bad_corpus(
        f"The corpus has no {role} list. Add TALKER-{role}.txt, with a clip's name on each line."
    )


def listed_clips(listing: Path, folder: Path, files: dict[str, list[Path]]) -> list[Path]:
    talker = folder / re.sub(r"[-_](train|test)$", "", listing.stem)
    with about(listing):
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
    return list(clips)


def _names(listing: Path) -> list[str]:
    """A spreadsheet may quote a name, or leave a separator after it."""
    names = [line.strip().rstrip(",;").strip('"') for line in lines_of(text_of(listing))]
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
