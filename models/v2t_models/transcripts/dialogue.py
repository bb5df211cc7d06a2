"""Whose each line is, once the labels are known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from v2t_models.errors import InputError
from v2t_models.transcripts.headings import is_finished
from v2t_models.transcripts.labels import Line, limited, with_labels
from v2t_models.transcripts.names import is_interviewer, key_of
from v2t_models.transcripts.record import UNLABELLED, Passage, Record

_WRAPPED_CHARACTERS = 55
"""A line this long may have been broken at the margin."""
_DASH = re.compile(r"[-\u2013\u2014](?!-|\d)\s*")
_CHANGE = re.compile(r">>+|(?<=[.?!]) (?=- [A-Z])")


def caption_record(cues: Sequence[Passage]) -> Record:
    """Cues mark a new speaker with a name, with ">>", or with a dash for each speaker of a shared cue."""
    return Record(passages_of(with_labels(limited(line for cue in cues for line in _lines_in(cue)))))


def passages_of(lines: Sequence[Line]) -> tuple[Passage, ...]:
    """A bare line continues the turn above it, unless the bare lines are a voice of their own."""
    lines = _joined(lines)
    names = {key_of(line.label): line.label for line in reversed(lines) if line.label}
    if not names and any(line.changes_speaker for line in lines[1:]):
        raise InputError(
            "speaker_not_chosen",
            "The transcript marks changes of speaker with dashes or '>>', and names nobody. Start each "
            "turn with a name and a colon, or keep only the subject's words.",
        )
    bare = UNLABELLED if names and _has_bare_voice(lines, list(names.values())) else None
    passages: list[Passage] = []
    speaker = bare
    for line in lines:
        if line.label:
            speaker = names[key_of(line.label)]
        elif line.changes_speaker:
            speaker = bare if speaker not in (bare, None) or not passages else None
        elif bare and speaker and not (line.text.endswith("?") and not line.after_blank):
            speaker = bare
        passages.append(
            Passage(line.text, None if line.is_doubtful else speaker, line.start, line.end, line.is_doubtful)
        )
    return tuple(passages)


def _lines_in(cue: Passage) -> Iterator[Line]:
    texts = [text.strip() for text in _CHANGE.sub(lambda mark: f"\n{mark[0].strip()}", cue.text).split("\n")]
    texts = list(filter(None, texts))
    is_shared = any(map(_DASH.match, texts[1:]))
    for at, text in enumerate(texts):
        dash = _DASH.match(text)
        yield Line(
            text[dash.end() :] if dash else text.lstrip("> "),
            label=None if at else cue.speaker,
            start=cue.start,
            end=cue.end,
            same_cue=at > 0,
            changes_speaker=text.startswith(">>") or (is_shared and dash is not None),
        )


def _joined(lines: Sequence[Line]) -> list[Line]:
    """Lone labels and stamps are joined to their words, and wrapped lines to their sentence."""
    closing = _closing(lines)
    groups: list[list[Line]] = []
    for at, line in enumerate(lines):
        if groups and _continues(groups[-1], line, closing[at]):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        replace(
            group[0],
            text=" ".join(line.text for line in group if line.text),
            label=next((line.label for line in group if line.label), None),
            start=next((line.start for line in group if line.start is not None), None),
            end=group[-1].end,
        )
        for group in groups
    ]


def _closing(lines: Sequence[Line]) -> list[bool]:
    """For each line, whether its sentence ends on it or runs on to an end."""
    closing = [is_finished(line.text) for line in lines]
    for at in reversed(range(len(lines) - 1)):
        closing[at] = closing[at] or (closing[at + 1] and _runs_on(lines[at], lines[at + 1]))
    return closing


def _runs_on(above: Line, line: Line) -> bool:
    is_new = line.label or line.after_blank or line.stamp or line.changes_speaker
    return not is_new and (line.text[:1].islower() or len(above.text) >= _WRAPPED_CHARACTERS)


def _continues(group: Sequence[Line], line: Line, is_closing: bool) -> bool:
    above = group[-1]
    if not above.text:
        return not (line.label and any(each.label for each in group[-2:]))
    if line.label or line.changes_speaker or above.is_doubtful:
        return False
    if line.same_cue:
        return True
    is_hanging = line.is_indented and not group[0].is_indented and not line.after_blank
    return not is_finished(above.text) and (is_hanging or (is_closing and _runs_on(above, line)))


def _has_bare_voice(lines: Sequence[Line], names: Sequence[str]) -> bool:
    """Whether only one side of the dialogue is labelled."""
    spoken = [line for line in lines if not line.is_doubtful]
    others = sum(not is_interviewer(line.label) for line in spoken if line.label)
    if not others:
        return True
    if len(names) == 1:
        return others > 1 or not spoken[0].label or (len(spoken) > 1 and spoken[0].text.endswith("?"))
    answers = sum(
        above.label is not None
        and is_interviewer(above.label)
        and above.text.endswith("?")
        and not line.label
        for above, line in pairwise(spoken)
    )
    return answers > others
