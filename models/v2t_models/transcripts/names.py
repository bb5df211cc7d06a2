"""Speakers' labels: what may be one, what role it states, and whether two mean the same person."""

import re

from v2t_models.language.text import plain_line


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PERSONAL = _set(
    "i i'm i've i'd i'll me my you you're your we he she they him her it it's was were is did said"
)
"""Words of sentences, and not of titles."""
LINKS = _set("at by in with on to for from about around until after before and but or because then so that")
_OPENERS = _set(
    "yes yeah yep no nope ok okay right well look listen sorry please thanks thank hello hi oh ah um uh "
    "er erm now again soon here there this what where when why how who which not never nothing maybe "
    "perhaps sure honestly actually basically anyway finally remember wait like just fine good "
    "correct told says asked"
).union(PERSONAL, LINKS)
_COUNTS = _set("one two three first second")
_PARTICLES = _set("de da di del van von der al el bin la le of the")
_TITLES = _set("mr mrs ms miss mx dr sir the")
_RANKS = _set("dc ds di dci pc ps wpc pcso tdc det sgt insp supt cpl lt")
_INTERVIEWERS = _set(
    "q question interviewer interviewers interviewing int investigator officer detective sergeant constable "
    "inspector superintendent agent police solicitor lawyer attorney counsel barrister legal interpreter "
    "translator adult intermediary judge court prosecutor moderator examiner clerk"
)
_SUBJECTS = _set(
    "answer subject suspect interviewee witness defendant accused detainee respondent complainant victim"
)
_ASIDE = re.compile(r"\([^()]*\)")
_CONTINUED = re.compile(r"(?i)\((?:cont|continued|continuing|cont'd|cont\.)\)")


def words_in(label: str) -> list[str]:
    return re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d+", plain_line(label).casefold())


def key_of(label: str) -> str:
    """The same for "D.C. Smith" and "DC SMITH (cont'd)", and for the "Q1" and "Q2" of numbered questions."""
    return re.sub(r"^([qa])\d+$", r"\1", "".join(words_in(_CONTINUED.sub("", plain_line(label)))))


def may_be_name(label: str) -> bool:
    """A few words, of which none belongs to a sentence."""
    words = words_in(_ASIDE.sub("", label))
    if len(words) == 1:
        return words[0] in ("i", "me") or not (
            words[0].isdigit() or words[0] in _OPENERS or words[0] in _COUNTS
        )
    has_title = len(words) == 2 and words[0] in (_TITLES | _RANKS) - {"the", "sir", "miss"}
    return 0 < len(words) <= 6 and not words[0].isdigit() and (has_title or _OPENERS.isdisjoint(words))


def is_name(label: str) -> bool:
    """Capitalised as names are, or only a role."""
    typed = _ASIDE.sub("", label).split()
    is_capitalised = all(not word[0].islower() or word in _PARTICLES for word in typed)
    words = {word for word in words_in(label) if not word.isdigit()} - _TITLES
    return may_be_name(label) and (is_capitalised or words <= _INTERVIEWERS | _SUBJECTS | {"speaker", "a"})


def is_interviewer(label: str) -> bool:
    """Or anyone else who is there by their job. A rank needs a name after it, since "DC" may be initials."""
    words = words_in(re.sub(r"(?<=\b\w)[./](?=\w\b)", "", label))
    has_rank = len(words) > 1 and words[0] in _RANKS and not label.startswith("Di ")
    return has_rank or key_of(label) == "q" or not (_INTERVIEWERS - {"q"}).isdisjoint(words)


def is_subject(label: str) -> bool:
    return not is_interviewer(label) and not _SUBJECTS.isdisjoint(words_in(label))


def has_role(label: str) -> bool:
    return is_interviewer(label) or is_subject(label)


def may_be_same(one: str, other: str) -> bool:
    """Whether one is a shorter form of the other: "Smith", "Mr J. Smith" or "JS" of "John Smith"."""
    first, second = ([word for word in words_in(label) if word not in _TITLES] for label in (one, other))
    return _shortens(first, second) or _shortens(second, first)


def _shortens(short: list[str], full: list[str]) -> bool:
    initials = [word[0] for word in full]
    if len(full) > 1 and "".join(short) == "".join(initials):
        return True
    return any(word in full for word in short) and all(word in full or word in initials for word in short)
