"""What every format is read into: who said what, as it is written."""

from dataclasses import dataclass

from v2t_models.errors import InputError

UNLABELLED = "unlabelled"
"""The speaker of bare lines, where these are a voice of their own."""
RESAVE = "Save it as a Word document (.docx), or as plain text in UTF-8."


@dataclass(frozen=True)
class Passage:
    text: str
    speaker: str | None = None
    """None if the transcript does not say. That is the subject only if it names nobody at all."""
    start: float | None = None
    end: float | None = None
    """Seconds into the recording."""
    is_doubtful: bool = False
    """It may be a title, and not speech."""


@dataclass(frozen=True)
class Record:
    passages: tuple[Passage, ...]
    ignored: tuple[str, ...] = ()
    interviewee: str | None = None
    """As the header names them."""
    names_people: bool = True
    """If not, the labels only offer a choice, and all of the passages are taken without one."""


def written_out(record: Record) -> str:
    """As plain text that an operator can correct and send again."""
    return "\n".join(
        f"{passage.speaker}: {passage.text}" if passage.speaker and record.names_people else passage.text
        for passage in record.passages
    )


def bad_transcript(problem: str) -> InputError:
    return InputError("bad_transcript", problem)


def damaged(kind: str) -> InputError:
    return bad_transcript(f"The {kind} is damaged or cut short. Open it, save it again, and send that copy.")
