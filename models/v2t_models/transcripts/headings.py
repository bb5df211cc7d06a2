"""What a typed record holds besides speech: its title, header fields, and page and line numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from v2t_models.errors import InputError
from v2t_models.transcripts.labels import Line
from v2t_models.transcripts.names import LINKS, PERSONAL, has_role, is_name, is_subject, key_of, words_in

SHORT_WORDS = 50
"""A take of fewer words may be trained on whole, with no sound to show that a title was not said."""

_FIELD_WORDS = (
    "date|time|times|place|location|venue|station|exhibit|ref|reference|case|crime|custody|tape|disc|file|urn"
    "|duration|dob|birth|age|name|address|occupation|present|persons?|attendees|participants|speakers|title"
    "|interview|interviewed|transcript|transcribed|transcriber|typed|recorded|recording|commenced|concluded"
    "|signed|signature|offence|operation|notes?|source|language|camera|author|created|exported|keywords"
)
_FIELD_FILLERS = r"of|by|no|number|and|the|other|others|full|start|started|end|ended|police|audio|video|s"
_FIELD = re.compile(
    rf"(?i)((?:(?:{_FIELD_FILLERS})\W{{1,2}}){{0,2}}(?:{_FIELD_WORDS})"
    rf"(?:[ ./(]{{1,2}}(?:{_FIELD_WORDS}|{_FIELD_FILLERS})){{0,4}})[.) ]{{0,2}}(?::|\t| [-\u2013] )(.*)"
)
_COLUMN = (
    r"(?:times?|time ?stamp|counter|tape|speaker|speaking|person|name|who|text|speech|words|dialogue|line|no"
    r"|start|end|transcript|content|said)"
)
_COLUMNS = re.compile(rf"(?i){_COLUMN}(?:[ ./]{{1,2}}{_COLUMN}){{0,3}}\.?(?:\s{{1,40}}{_COLUMN}){{1,8}}")
_PAGE = re.compile(
    r"(?i)[-\[( ]{0,3}(?:page|p\.) ?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-\]) ]{0,3}|[-\u2013] ?\d{1,4} ?[-\u2013]"
    r"|\W{0,5}end of (?:the )?(?:transcript|interview|recording|record|tape|file|document)\W{0,5}"
)
_MARKING = re.compile(
    r"(?:RESTRICTED|CONFIDENTIAL|OFFICIAL|DRAFT)(?:\W{1,3}SENSITIVE| \(.{1,20}\))?|BY M[RS]{1,2}\.? .{1,40}:"
    r"|[^:\t]{1,60} (?:started|stopped) transcription|Transcribed by .{1,60}"
)
_TITLE_WORD = re.compile(
    r"(?i)\b(?:transcri\w+|record of|interview|statement|exhibit|recording|deposition|enrol\w+|exported"
    r"|(?:take|clip|tape|video|session|part) \d+$)|^#|\w\.(?:mp4|mpg|avi|mov|wav|txt|docx)\b"
)
_LINE_NUMBER = re.compile(r"(\d{1,5})(?:[.):]?(?:\s+|$))")
_LONE_NUMBER = re.compile(r"\d{1,4}(?:$|[.)](?=\s+\S))")
_FINISHED = re.compile(r"[.?!\u2026][\"'\u201d\u2019)\]]?$|[\])]$")


def is_finished(text: str) -> bool:
    return _FINISHED.search(text[-2:]) is not None


def without_line_numbers(lines: Sequence[Line]) -> list[Line]:
    """They count up at the start of many lines, and may start again on each page."""
    found = [_LINE_NUMBER.match(line.text) for line in lines]
    numbers = [int(each[1]) for each in found if each]
    steps = sum(after in (before + 1, 1) for before, after in pairwise(numbers))
    worded = sum(each.end() < len(each.string) for each in found if each)
    if worded < 2 or steps < 0.7 * (len(numbers) - 1) or 4 * len(numbers) < len(lines):
        return list(lines)
    return [
        replace(line, text=line.text[each.end() :]) if each else line
        for line, each in zip(lines, found, strict=True)
    ]


def is_furniture(text: str) -> bool:
    """What is not speech, wherever it stands."""
    return any(pattern.fullmatch(text) for pattern in (_PAGE, _MARKING)) or _is_field(text)


def is_heading(text: str) -> bool:
    """What must not be taken for a speaker's name."""
    return is_furniture(text) or (_is_title(text) and not re.search(r":|\t| - ", text[:60]))


def _is_field(text: str) -> bool:
    return _FIELD.fullmatch(text) is not None or is_column_headings(text)


def is_column_headings(text: str) -> bool:
    return bool(_COLUMNS.fullmatch(text) and re.search(r"\t|  ", text))


def with_doubtful_numbers(lines: Sequence[Line]) -> list[Line]:
    """A number that may be a page's or a paragraph's is bracketed, which makes it unknown speech."""
    has_sentences = any(line.text.count(" ") > 2 for line in lines)
    marked = list(lines)
    for at, line in enumerate(lines):
        is_answer = line.label or (at and not lines[at - 1].text)
        if has_sentences and not is_answer and (found := _LONE_NUMBER.match(line.text)):
            marked[at] = replace(line, text=f"[{found[0].rstrip('.)')}?]{line.text[found.end() :]}")
    return marked


def header_length(lines: Sequence[Line]) -> int:
    """How many of the labelled `lines` are a title and header. At least one line is left."""
    turns = Counter(key_of(line.label) for line in lines if line.label)
    has_dialogue = max(turns.values(), default=0) > 1
    length, after_label = 0, False
    for number, line in enumerate(lines[:-1], 1):
        if line.label:
            is_once = turns[key_of(line.label)] == 1
            is_entry = length > 0 and is_once and has_dialogue and _is_entry(line)
            is_sure = is_entry or (_names_somebody(line) and (length > 0 or is_once))
            is_possible = is_once and not is_finished(line.text)
        else:
            is_sure = _is_field(line.text) or (_is_title(line.text) and not after_label)
            is_possible = (
                is_furniture(line.text) or _may_be_title(line.text) or (length > 0 and _is_value(line.text))
            )
        if is_sure:
            length = number
        elif not is_possible:
            break
        after_label = bool(line.label) and not is_sure
    return length


def interviewee_in(header: Sequence[Line]) -> str | None:
    for line in header:
        field = _FIELD.fullmatch(line.text)
        if field and "interviewed" in (name := field[1].lower()) and "by" not in name:
            return field[2].strip()[:200]
        if line.label and is_subject(line.label) and _names_somebody(line):
            return line.text
    return None


def with_doubtful_title(lines: Sequence[Line]) -> list[Line]:
    """Mark first lines that are set apart like a title. Raises `unclear_text` for that in a short take."""
    count = next(
        (at for at, line in enumerate(lines) if line.label or not _may_be_title(line.text)), len(lines)
    )
    count = next((at for at in range(1, count) if lines[at].after_blank), count)
    if not 0 < count < len(lines) or not _stands_apart(lines[count - 1], lines[count:]):
        return list(lines)
    if not any(line.label for line in lines) and sum(len(line.text.split()) for line in lines) < SHORT_WORDS:
        raise InputError(
            "unclear_text",
            f"{lines[0].text[:80]!r} may be a title and not speech. Remove it, or end it with a full stop "
            "if it was spoken.",
        )
    return [replace(line, is_doubtful=at < count) for at, line in enumerate(lines)]


def _stands_apart(last: Line, rest: Sequence[Line]) -> bool:
    """Unlike a sentence that is wrapped, or the first of a list of sentences."""
    below = next((line.text for line in rest if not line.label), "")
    words, words_below = words_in(last.text), words_in(below)
    is_alike = (
        _may_be_title(below)
        and is_name(below) == is_name(last.text)
        and abs(len(words) - len(words_below)) < 2
    )
    runs_on = not LINKS.isdisjoint(words[-1:] + words_below[:1]) and not below[:1].isupper()
    is_wrapped = runs_on or not LINKS.isdisjoint(words) or len(words) == len(words_below) == 1
    return not is_alike and (
        rest[0].after_blank or (is_name(last.text) and len(words) > 1 and not runs_on) or not is_wrapped
    )


def _is_title(text: str) -> bool:
    found = _TITLE_WORD.search(text[:200])
    return bool(found and _is_impersonal(text) and (found.start() == 0 or not is_finished(text)))


def _may_be_title(text: str) -> bool:
    return (
        bool(text)
        and not text[0].islower()
        and not is_finished(text)
        and text[-1] != ","
        and _is_impersonal(text)
    )


def _is_impersonal(text: str) -> bool:
    return len(text) <= 100 and PERSONAL.isdisjoint(words_in(text)) and not text.endswith("?")


def _is_value(text: str) -> bool:
    return is_name(text[:100]) or (text.endswith(")") and _is_impersonal(text))


def _names_somebody(line: Line) -> bool:
    """As "Interviewee: John Smith" does."""
    label = line.label or ""
    is_role = (len(label) > 1 and has_role(label)) or key_of(label) == "speaker"
    return is_role and not is_finished(line.text.rstrip(")")) and _is_value(line.text)


def _is_entry(line: Line) -> bool:
    """As "Subject: Burglary at 4 Mill Lane" and "Force: Kent" are."""
    is_entry = has_role(line.label or "") or is_name(line.text[:100]) or any(map(str.isdigit, line.text))
    return is_entry and _may_be_title(line.text)
