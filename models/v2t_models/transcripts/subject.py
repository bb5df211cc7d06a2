"""Which label is the subject's. Another person's words would teach the wrong lips, so none is guessed."""

from collections.abc import Sequence

from v2t_models.errors import InputError
from v2t_models.language.text import some_of
from v2t_models.transcripts.names import is_interviewer, is_subject, key_of, may_be_same
from v2t_models.transcripts.record import Record


def subject_of(
    record: Record, labels: Sequence[str], speaker: str | None, subject_label: str | None
) -> str | None:
    """None if all of the speech is the subject's. Raises `unknown_speaker` or `speaker_not_chosen`."""
    if not labels:
        return None
    if speaker and speaker.strip():
        return _asked_for(speaker, labels)
    if not record.names_people:
        return _only(labels, labels)
    others = [label for label in labels if not is_interviewer(label)]
    by_role = _by_role(labels)
    for name in filter(None, (subject_label, record.interviewee)):
        if exact := _exactly(name, labels):
            return exact[0]
        if similar := [label for label in others if may_be_same(name, label)]:
            return _only(list(dict.fromkeys(similar + by_role)), labels)  # A relative may share the name.
    return _only(by_role or others, labels)


def _asked_for(speaker: str, labels: Sequence[str]) -> str:
    similar = _exactly(speaker, labels) or [label for label in labels if may_be_same(speaker, label)]
    if not similar:
        detail = (
            f"No label in the transcript is {speaker[:80]!r}. Give one of {some_of(labels)} as `speaker`."
        )
        raise InputError("unknown_speaker", detail)
    return _only(similar, labels)


def _exactly(name: str, labels: Sequence[str]) -> list[str]:
    key = key_of(name)
    return [label for label in labels if key_of(label) == key]


def _by_role(labels: Sequence[str]) -> list[str]:
    """An "A" gives the answers, unless there is a "B" or nobody who asks."""
    answers = _exactly("A", labels) if any(map(is_interviewer, labels)) and not _exactly("B", labels) else []
    return answers or list(filter(is_subject, labels))


def _only(candidates: Sequence[str], labels: Sequence[str]) -> str:
    if len(candidates) != 1:
        detail = f"It is not clear which of {some_of(labels)} is the subject. Give that label as `speaker`."
        raise InputError("speaker_not_chosen", detail)
    return candidates[0]
