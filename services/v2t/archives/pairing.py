"""Which transcript goes with which video. A wrong pair would teach the wrong lips, so none is guessed."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from v2t.archives.faults import Fault
from v2t.archives.zips import Member

_CLUTTER = {
    *("__macosx", ".ds_store", ".fseventsd", ".spotlight-v100", ".trashes", "icon\r"),
    *("thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
}
_CLUTTER_PREFIXES = ("._", "~$", ".~lock.")
_TRANSCRIPT_ENDINGS = {
    *(".txt", ".align"),
    *(".srt", ".vtt", ".textgrid", ".eaf", ".ctm", ".doc", ".docx", ".odt", ".rtf", ".pdf"),
}
"""An ending only tells a transcript from a video. Whether it can be read depends on its content."""


def is_clutter(member: Member) -> bool:
    """What macOS, Windows and word processors leave in folders."""
    steps = member.name.casefold().split("/")
    return any(step in _CLUTTER or step.startswith(_CLUTTER_PREFIXES) for step in steps)


def is_transcript(member: Member) -> bool:
    return posixpath.splitext(member.name)[1].casefold() in _TRANSCRIPT_ENDINGS


def grouped(members: Sequence[Member]) -> list[list[Member]]:
    """The members that share a folder and a name, in order of name. `a.txt` or `a.mp4.txt` joins `a.mp4`."""
    stems = {_stem(member) for member in members if is_transcript(member)}
    groups: defaultdict[str, list[Member]] = defaultdict(list)
    for member in members:
        whole = member.name.casefold()
        groups[whole if whole in stems and not is_transcript(member) else _stem(member)].append(member)
    return [groups[name] for name in sorted(groups)]


def pairing_faults(group: Sequence[Member]) -> Iterator[Fault]:
    """One for each member, unless the group is one video and one transcript."""
    transcripts = sum(map(is_transcript, group))
    for member in group:
        if not transcripts:
            wanted = posixpath.splitext(posixpath.basename(member.name))[0] + ".txt"
            detail = f"It has no transcript. If it is a video, put its words in {wanted!r}, in its folder."
            yield Fault(member.name, "no_transcript", detail)
        elif transcripts == len(group):
            yield Fault(member.name, "no_video", "No video in its folder has the same name.")
        elif len(group) > 2:
            detail = f"It is one of {len(group)} files of this name. Keep one video and one transcript."
            yield Fault(member.name, "ambiguous_pair", detail)


def _stem(member: Member) -> str:
    return posixpath.splitext(member.name)[0].casefold()
