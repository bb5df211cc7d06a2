"""Which transcript goes with which video. A wrong pair would teach the wrong lips, so none is guessed."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from v2t.archives.faults import Fault

_CLUTTER = {
    *("__macosx", ".ds_store", ".fseventsd", ".spotlight-v100", ".trashes", "icon\r"),
    *("thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
}
_CLUTTER_PREFIXES = ("._", "~$", ".~lock.")
_TIMED_ENDINGS = {".align", ".srt", ".vtt", ".textgrid", ".eaf", ".ctm"}
_UNREAD_ENDINGS = {".doc", ".odt", ".rtf", ".pdf"}
_TRANSCRIPT_ENDINGS = {".txt", ".docx", *_TIMED_ENDINGS, *_UNREAD_ENDINGS}
"""An ending only tells a transcript from a video. Whether it can be read depends on its content."""
_VIDEO_ENDINGS = {
    *(".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mpeg", ".ts", ".mts", ".m2ts", ".vob"),
    *(".wmv", ".asf", ".flv", ".3gp", ".mxf", ".dav", ".264", ".h264", ".265", ".h265", ".hevc", ".mjpeg"),
}
_ENGLISH = re.compile(r"[._-](?:en|eng|english)(?:[-_][a-z]{2})?$")
_READ_ME = re.compile(
    r"(?<![a-z])(?:read.?me|notes?|licen[cs]e|index|manifest|contents|cover|letter|info|log|list|summary"
    r"|hash(?:es)?|checksums?|(?:md|sha)\d+(?:sums?)?|instructions)(?![a-z])"
)
_FOLDER_KINDS = re.compile(
    r"(?:video|clip|recording|transcript|transcription|text|word|align|alignment|subtitle|sub|caption|doc"
    r"|document|textgrid|file)s?|footage|media|txt|docx|srt|vtt|eaf|elan|ctm|mp4|mpg"
)


class Named(Protocol):
    """A member of a zip, or a file in a folder."""

    @property
    def name(self) -> str:
        """With its folders, parted by `/`."""


Member = TypeVar("Member", bound=Named)


@dataclass
class _Group(Generic[Member]):
    videos: list[Member] = field(default_factory=list)
    transcripts: list[Member] = field(default_factory=list)


@dataclass(frozen=True)
class Pairing(Generic[Member]):
    pairs: list[tuple[Member, Member]]
    """Each video with its transcript, in order of name."""
    faults: list[Fault]


def is_clutter(member: Named) -> bool:
    """What macOS, Windows and word processors leave in folders."""
    steps = member.name.casefold().split("/")
    return any(step in _CLUTTER or step.startswith(_CLUTTER_PREFIXES) for step in steps)


def is_transcript(member: Named) -> bool:
    return _ending(member) in _TRANSCRIPT_ENDINGS


def is_named_as_video(member: Named) -> bool:
    """If such a member cannot be decoded, it is a damaged video and not a stray file."""
    return _ending(member) in _VIDEO_ENDINGS


def paired(videos: Sequence[Member], transcripts: Sequence[Member]) -> Pairing[Member]:
    """By name: within a folder, then between parallel folders, then between a folder and one inside it."""
    groups: list[_Group[Member]] = []
    left = _Group(list(videos), list(transcripts))
    for place in (posixpath.dirname, _folder_words, lambda _: None):
        found, left = _matched(left, place)
        groups += found
    pairs = [(group.videos[0], group.transcripts[0]) for group in groups if _is_pair(group)]
    faults = [fault for group in groups if not _is_pair(group) for fault in _ambiguous(group)]
    faults += map(_no_transcript, left.videos)
    faults += _no_videos(left.transcripts, [said for group in groups for said in group.transcripts], videos)
    return Pairing(sorted(pairs, key=lambda pair: pair[0].name.casefold()), faults)


def _matched(
    members: _Group[Member], place: Callable[[str], Hashable]
) -> tuple[list[_Group[Member]], _Group[Member]]:
    """Groups that share a place and a name, and the rest. `a.mp4.txt` and `a.en.srt` also join `a.mp4`."""
    said = {(place(member.name), _title(member)) for member in members.transcripts}
    groups: defaultdict[Hashable, _Group[Member]] = defaultdict(_Group)
    for video in members.videos:
        whole = (place(video.name), posixpath.basename(video.name).casefold())
        groups[whole if whole in said else (place(video.name), _stem(video))].videos.append(video)
    for member in members.transcripts:
        exact = (place(member.name), _stem(member))
        groups[exact if exact in groups else (place(member.name), _title(member))].transcripts.append(member)
    found, left = [], _Group[Member]()
    for group in groups.values():
        if group.videos and group.transcripts and _is_nested(group):
            readable = [member for member in group.transcripts if _ending(member) not in _UNREAD_ENDINGS]
            found.append(_Group(group.videos, readable or group.transcripts))
        else:
            left.videos += group.videos
            left.transcripts += group.transcripts
    return found, left


def _folder_words(name: str) -> tuple[str, ...]:
    """The same for "day 1/videos" and "transcripts/day 1", but not for "day 2"."""
    words = re.findall(r"[^\W_]+", posixpath.dirname(name).casefold())
    return tuple(word for word in words if not _FOLDER_KINDS.fullmatch(word))


def _is_nested(group: _Group[Member]) -> bool:
    video, said = _folder_words(group.videos[0].name), _folder_words(group.transcripts[0].name)
    return video[: len(said)] == said[: len(video)]


def _is_pair(group: _Group[Member]) -> bool:
    return len(group.videos) == len(group.transcripts) == 1


def _ambiguous(group: _Group[Member]) -> Iterator[Fault]:
    members = group.videos + group.transcripts
    detail = f"It is one of {len(members)} files of this name. Keep one video and one transcript."
    return (Fault(member.name, "ambiguous_pair", detail) for member in members)


def _no_transcript(video: Named) -> Fault:
    wanted = posixpath.splitext(posixpath.basename(video.name))[0] + ".txt"
    return Fault(
        video.name, "no_transcript", f"It has no transcript. Put its words in {wanted!r}, in its folder."
    )


def _no_videos(
    unpaired: Sequence[Member], used: Sequence[Member], videos: Sequence[Member]
) -> Iterator[Fault]:
    """Except for strays: read-mes, translations, and documents of another kind than the transcripts."""
    endings = _TIMED_ENDINGS | set(map(_ending, used)) if used else _TRANSCRIPT_ENDINGS
    stems = set(map(_stem, videos))
    for member in unpaired:
        video, _, language = _stem(member).rpartition(".")
        is_translation = video in stems and re.fullmatch("[a-z]{2,3}(?:-[a-z]{2})?", language)
        if _ending(member) in endings and not is_translation and not _READ_ME.search(_stem(member)):
            yield Fault(
                member.name, "no_video", "No video in its folder, or in a parallel one, has the same name."
            )


def _ending(member: Named) -> str:
    return posixpath.splitext(member.name)[1].casefold()


def _stem(member: Named) -> str:
    return posixpath.splitext(posixpath.basename(member.name))[0].casefold()


def _title(transcript: Named) -> str:
    return _ENGLISH.sub("", _stem(transcript))
