"""Finding the speakers' labels and time stamps that lines start with.

One line seldom shows whether "Smith - ..." is a label or speech, so each form is judged over all the lines.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from v2t_models.transcripts.names import has_role, is_name, key_of, may_be_name
from v2t_models.transcripts.record import bad_transcript
from v2t_models.transcripts.stamps import STAMP, SURE_STAMP

MAX_SPEECH_LINES = 100_000


@dataclass(frozen=True)
class Line:
    text: str
    """Without its number, stamp and label, once those are found."""
    label: str | None = None
    stamp: str | None = None
    start: float | None = None
    end: float | None = None
    as_typed: str = ""
    after_blank: bool = False
    is_indented: bool = False
    same_cue: bool = False
    changes_speaker: bool = False
    is_doubtful: bool = False
    """It may be a title."""


_NAME = (
    r"(?P<name>[^\W\d_][\w.,'\u2019/#-]{0,30}(?: [\w.,'\u2019/#-]{1,30}){0,5}?(?: ?\([^\W\d][^()]{0,120}\))?)"
)
_STAMPED = rf"(?:[ \t]{{0,8}}(?:[-\u2013|] )?(?P<stamp>{STAMP}))"
_FORMS = {
    "colon": rf"\[?{_NAME}\]?{_STAMPED}?[ \t]{{0,2}}:(?!//|(?<=\d:)\d)-?",
    "stamp": rf"{_NAME}(?=[ \t]){_STAMPED}(?:$|(?=\t))",
    "question": r"(?P<name>[QA]\d{0,4})(?:[.)](?!\w\.)|(?=\s+[A-Z\t])|(?=\t)|$)",
    "tab": rf"{_NAME}(?: ?\t| {{2}})",
    "dash": rf"{_NAME}(?: (?:--?|[\u2013\u2014])|--|\u2014|-(?= ))",
    "bracket": rf"[\[<]{_NAME}[\]>]",
    "round": rf"\({_NAME}\)",
    "inline stamp": rf"{_NAME}[ \t]{{1,8}}(?P<stamp>{SURE_STAMP})",
    "alone": rf"{_NAME}(?<![.,])$",
}
_PATTERNS = {form: re.compile(pattern) for form, pattern in _FORMS.items()}
_NEXT_TURN = re.compile(rf"(?<=[.?!])\s{{1,8}}(?=\w){_NAME}:\s")
NOTE = re.compile(
    r"(?i)laugh|cough|sigh|pause|silen|audible|unclear|intelligib|indistinct|cross ?talk|music|noise|nods"
    r"|applause|crying|sniff|whisper|redacted|overlap|\bunk\b"
)
"""What marks words in brackets as a transcriber's note."""
_SEPARATOR = r"[ \t]*(?:[-\u2013\u2014|:](?=\s|$))?\s*"
_ANY_STAMP = re.compile(rf"({STAMP})(?=[\s:]|$){_SEPARATOR}")
_SURE_STAMP = re.compile(rf"({SURE_STAMP}){_SEPARATOR}")


@dataclass(frozen=True)
class _Candidate:
    form: str
    name: str
    key: str
    stamp: str | None
    rest: str


def limited(lines: Iterable[Line]) -> list[Line]:
    taken = list(islice(lines, MAX_SPEECH_LINES + 1))
    if len(taken) > MAX_SPEECH_LINES:
        raise bad_transcript(f"The transcript is over {MAX_SPEECH_LINES:,} lines of speech. Split it up.")
    return taken


def with_stamps(lines: Sequence[Line]) -> list[Line]:
    """A bare "10:30" is a stamp if it stands alone or before a label, or if most lines start with one."""
    found = [_ANY_STAMP.match(line.text) for line in lines]
    is_usual = sum(map(bool, found)) >= max(2, len(lines) / 2)
    stamped = []
    for line, stamp in zip(lines, found, strict=True):
        rest = line.text[stamp.end() :] if stamp else ""
        is_sure = stamp and (is_usual or (_is_labelled(rest) if rest else len(lines) > 1))
        stamped.append(replace(line, text=rest, stamp=stamp[1]) if stamp and is_sure else _sure_stamp(line))
    return stamped


def with_labels(lines: Sequence[Line], is_heading: Callable[[str], bool] = lambda _: False) -> list[Line]:
    found = [None if line.label or is_heading(line.text) else _candidate(line.text) for line in lines]
    counts = Counter(each.key for each in found if each)
    candidates = list(_in_context(lines, found, counts, is_heading))
    forms = _forms_in_use(candidates)
    known = {each.key for each in candidates if each and each.form in forms and _is_label(each, counts)}
    labelled: list[Line] = []
    for line, each in zip(lines, candidates, strict=True):
        if each and each.key in known:
            line = replace(line, text=each.rest, label=each.name, stamp=line.stamp or each.stamp)
            labelled += _turns_within(_sure_stamp(line))
        else:
            labelled.append(line)
    return labelled


def _is_label(candidate: _Candidate, counts: Counter[str]) -> bool:
    """A few words in lower case before a colon may be a name, where they are not the only label."""
    is_among_others = len(counts) > 1 or counts[candidate.key] > 1
    return is_name(candidate.name) or (is_among_others and len(candidate.name.split()) <= 3)


def _in_context(
    lines: Sequence[Line],
    found: Sequence[_Candidate | None],
    counts: Counter[str],
    is_heading: Callable[[str], bool],
) -> Iterator[_Candidate | None]:
    """A name alone needs words after it, and those words are no name. A cue or a list of words has none."""
    is_list = all(line.text.isalnum() for line in lines)
    awaits_words = False
    for at, (line, each) in enumerate(zip(lines, found, strict=True)):
        if each and each.form == "alone":
            if is_list or line.end is not None or (awaits_words and not line.after_blank):
                each = None
            elif (
                at + 1 == len(lines)
                or is_heading(lines[at + 1].text)
                or _outranks(found[at + 1], each, counts)
            ):
                each = replace(each, form="stray")
        awaits_words = each is not None and each.form != "stray" and not each.rest
        yield each


def _outranks(below: _Candidate | None, name: _Candidate, counts: Counter[str]) -> bool:
    return below is not None and (below.form == "colon" or counts[below.key] > counts[name.key] == 1)


def _candidate(text: str) -> _Candidate | None:
    for form, pattern in _PATTERNS.items():
        found = pattern.match(text)
        if not found or (form in ("bracket", "round") and NOTE.search(found["name"])):
            continue
        if (may_be_name if form == "colon" else is_name)(name := found["name"]):
            return _Candidate(
                form, name, key_of(name), found.groupdict().get("stamp"), text[found.end() :].strip()
            )
    return None


def _forms_in_use(candidates: Sequence[_Candidate | None]) -> set[str]:
    by_form: dict[str, list[_Candidate]] = {}
    for each in filter(None, candidates):
        by_form.setdefault(each.form, []).append(each)
    return {
        form for form, own in by_form.items() if form != "stray" and _is_in_use(form, own, len(candidates))
    }


def _is_in_use(form: str, own: Sequence[_Candidate], lines: int) -> bool:
    """A form is in use if it holds a role, if a name comes again in it, or if it starts much of the text."""
    counts = Counter(each.key for each in own)
    if form == "question":
        return "q" in counts and (len(own) > 1 or own[0].rest.endswith("?"))
    if form == "colon" or any(has_role(each.name) and len(each.name) > 1 for each in own):
        return True
    if form in ("stamp", "inline stamp"):
        return len(own) > 1 or any(re.match(SURE_STAMP, each.stamp or "") for each in own)
    return max(counts.values()) > 1 or (len(own) > 1 and 3 * len(own) >= lines)


def _is_labelled(text: str) -> bool:
    candidate = _candidate(text)
    return candidate is not None and is_name(candidate.name)


def _sure_stamp(line: Line) -> Line:
    found = _SURE_STAMP.match(line.text)
    return replace(line, text=line.text[found.end() :], stamp=line.stamp or found[1]) if found else line


def _turns_within(line: Line) -> Iterator[Line]:
    """As typed in a form's one line: "Q: Where? A: At home."."""
    position, text = 0, line.text
    for found in _NEXT_TURN.finditer(text):
        if is_name(found["name"]):
            yield replace(line, text=text[position : found.start()])
            line, position = Line("", found["name"], start=line.start, end=line.end), found.end()
    yield replace(line, text=text[position:])
