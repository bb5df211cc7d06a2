"""How well a keyword is likely to be found on one person's lips, said before any search.

Only the counts from validation are measurements. Every limit here is a rule of thumb, and the rating is the
worst that any rule gives.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from v2t_models.language.english import word_frequencies
from v2t_models.language.keywords import Form, Keyword, KeywordWord
from v2t_models.language.look_alikes import common_look_alikes, homophones, look_alikes_among
from v2t_models.language.phones import visemes_of
from v2t_models.language.text import some_of
from v2t_models.validation.sheet import Detections, Sheet

Rating = Literal["good", "fair", "poor"]
_Reason = tuple[Rating, str]

MAX_LOOK_ALIKES = 100
_ENOUGH_EXAMPLES = 5
_ENOUGH_TRIALS = 5
_FEW_VISEMES = 3
_GOOD_SHARE, _FAIR_SHARE = 0.8, 0.5
_MUCH_LACKING = 1 / 3


@dataclass(frozen=True)
class Spottability:
    """Plain values only. All but `look_alikes` describe the form `spoken_as`."""

    keyword: str
    """As the caller typed it."""
    rating: Rating
    detail: str
    spoken_as: str
    """The keyword's form that the enrolment covers best."""
    visemes: tuple[str, ...]
    examples: int
    """The fewest times that any of its words is in the enrolment."""
    lacking_visemes: tuple[str, ...]
    measured: dict[str, Detections]
    """For those of its words that validation searched for, in the clearest conditions."""
    look_alikes: tuple[str, ...]
    """Words, or phrases with one word swapped, with the same visemes as any form. Commonest first."""


def spottability(keyword: Keyword, sheet: Sheet) -> Spottability:
    form = max(keyword.forms, key=lambda form: _examples(form, sheet))
    reasons = [
        *_from_validation(form, sheet),
        *_from_enrolment(form, sheet),
        *_from_visemes(form, sheet),
        *_from_look_alikes(form, sheet),
        *_from_spelling(keyword, form, sheet),
    ]
    rating = max((rating for rating, _ in reasons), key=get_args(Rating).index)
    caveat = "The rating is a rule of thumb, not a measurement, and poor footage will do worse."
    return Spottability(
        keyword=keyword.text,
        rating=rating,
        detail=" ".join([*(sentence for _, sentence in reasons), caveat]),
        spoken_as=_said(form),
        visemes=_visemes(form),
        examples=_examples(form, sheet),
        lacking_visemes=_lacking(form, sheet),
        measured=_measured(form, sheet),
        look_alikes=_look_alikes(keyword, sheet),
    )


def _from_validation(form: Form, sheet: Sheet) -> Iterator[_Reason]:
    if not sheet.rows:
        yield "fair", "The enrolment was too short to validate this model, so nothing was measured."
    elif not (measured := _measured(form, sheet)):
        yield "good", "Validation did not measure it."
    else:
        for word, counts in measured.items():
            yield (
                _rating_of(counts) if _is_tried(form, sheet) else "good",
                f"Measured in the clearest conditions: {word!r} was found {counts.found} of {counts.said} "
                f"times, with {_count(counts.false_alarms, 'false alarm')}.",
            )


def _rating_of(counts: Detections) -> Rating:
    """By the worse of recall and precision."""
    share = counts.found / max(counts.said, counts.found + counts.false_alarms)
    return "good" if share >= _GOOD_SHARE else "fair" if share >= _FAIR_SHARE else "poor"


def _from_enrolment(form: Form, sheet: Sheet) -> Iterator[_Reason]:
    examples = _examples(form, sheet)
    rarest = [word for word in _words(form) if sheet.word_examples.get(word, 0) == examples]
    if not examples:
        yield (
            "fair",
            f"The enrolment lacks {some_of(rarest)}, so other words must supply its shapes.",
        )
    elif examples < _ENOUGH_EXAMPLES:
        yield "fair", f"The enrolment has only {_count(examples, 'example')} of {some_of(rarest)}."
    else:
        yield "good", f"The enrolment has {examples} examples of {some_of(rarest)}."


def _from_visemes(form: Form, sheet: Sheet) -> Iterator[_Reason]:
    visemes = _visemes(form)
    if len(visemes) <= _FEW_VISEMES and not _is_tried(form, sheet):
        yield (
            "fair" if _examples(form, sheet) else "poor",
            f"It has only {_count(len(visemes), 'lip shape')}, so it may match parts of other words. "
            "A longer phrase is easier to find.",
        )
    if lacking := _lacking(form, sheet):
        share = sum(viseme in lacking for viseme in visemes) / len(visemes)
        yield (
            "poor" if share >= _MUCH_LACKING else "fair",
            f"The enrolment has too little footage of its lip shapes {some_of(lacking)}.",
        )


def _from_look_alikes(form: Form, sheet: Sheet) -> Iterator[_Reason]:
    """A word is in doubt if a look-alike is commoner or is known to be in this person's speech."""
    if len(form) > 1:
        return
    (word,) = form
    alike = sorted(_alike(word, sheet), key=_rarity)
    rivals = [other for other in alike if other in sheet.word_examples or _rarity(other) < _rarity(word.word)]
    if alike:
        yield "fair" if rivals else "good", f"On the lips it looks like {some_of(rivals or alike, 5)}."


def _from_spelling(keyword: Keyword, form: Form, sheet: Sheet) -> Iterator[_Reason]:
    if guessed := _words(tuple(word for word in form if word.source == "letter_to_sound")):
        yield "fair", f"The pronunciation of {some_of(guessed)} is a guess from the spelling. Check it."
    if others := [
        _said(other) for other in keyword.forms if _examples(other, sheet) < _examples(form, sheet)
    ]:
        yield "good", f"This is for {_said(form)!r}. Said as {some_of(others, 3)}, it has fewer examples."


def _look_alikes(keyword: Keyword, sheet: Sheet) -> tuple[str, ...]:
    """If there are too many, swaps for enrolled words are kept first."""
    alike = {word: _alike(word, sheet) for word in set().union(*keyword.forms)}
    swapped_in = {
        " ".join(other if index == place else each.word for index, each in enumerate(form)): other
        for form in keyword.forms
        for place, word in enumerate(form)
        for other in alike[word]
    }
    phrases = sorted(
        swapped_in.keys() - map(_said, keyword.forms),
        key=lambda phrase: (_rarity(swapped_in[phrase]), phrase),
    )
    kept = set(
        sorted(phrases, key=lambda phrase: swapped_in[phrase] not in sheet.word_examples)[:MAX_LOOK_ALIKES]
    )
    return tuple(phrase for phrase in phrases if phrase in kept)


def _alike(word: KeywordWord, sheet: Sheet) -> set[str]:
    return common_look_alikes(word) | homophones(word) | look_alikes_among(word, sheet.word_examples)


def _rarity(word: str) -> tuple[float, str]:
    return -word_frequencies().get(word, 0.0), word


def _is_tried(form: Form, sheet: Sheet) -> bool:
    """Whether validation's counts can speak for it. Those of a phrase's words cannot."""
    return len(form) == 1 and any(counts.said >= _ENOUGH_TRIALS for counts in _measured(form, sheet).values())


def _measured(form: Form, sheet: Sheet) -> dict[str, Detections]:
    searched = sheet.rows[0].keywords if sheet.rows else {}
    return {word: searched[word] for word in _words(form) if word in searched}


def _examples(form: Form, sheet: Sheet) -> int:
    return min(sheet.word_examples.get(word.word, 0) for word in form)


def _lacking(form: Form, sheet: Sheet) -> tuple[str, ...]:
    return tuple(viseme for viseme in dict.fromkeys(_visemes(form)) if viseme in sheet.lacking_visemes)


def _visemes(form: Form) -> tuple[str, ...]:
    return tuple(viseme for word in form for viseme in visemes_of(word.phones[0]))


def _words(form: Form) -> list[str]:
    return list(dict.fromkeys(word.word for word in form))


def _said(form: Form) -> str:
    return " ".join(word.word for word in form)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
