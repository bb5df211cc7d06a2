"""The words of an enrolment that the dictionary lacks."""

from collections import defaultdict
from collections.abc import Sequence

from v2t_models.checking.results import UnknownWord
from v2t_models.language.letter_to_sound import can_be_sounded_out, sounded_out
from v2t_models.language.lexicon import Lexicon, Pronunciation, Pronunciations, checked, looked_up
from v2t_models.language.script import subject_words
from v2t_models.segmentation.takes import Recording, Take


def unknown_words(
    recordings: Sequence[Recording], takes: Sequence[Take], pronunciations: Pronunciations | None
) -> tuple[UnknownWord, ...]:
    """In alphabetical order. Training looks up the words of `takes`, and no others."""
    supplied, needed = checked(pronunciations or {}), {word for take in takes for word in take.words}
    names: dict[str, list[str]] = defaultdict(list)
    for recording in recordings:
        for word in set(subject_words(recording.script)):
            if word not in supplied and not looked_up(word):
                names[word].append(recording.name)
    return tuple(
        UnknownWord(word, tuple(names[word]), " ".join(_guess(word)) or None, word in needed)
        for word in sorted(names)
    )


def guessed_lexicon(takes: Sequence[Take], pronunciations: Pronunciations | None) -> Lexicon:
    """The one that training would have if the suggestions were accepted."""
    supplied, words = checked(pronunciations or {}), {word for take in takes for word in take.words}
    return {word: supplied.get(word) or looked_up(word) or (_guess(word),) for word in words}


def _guess(word: str) -> Pronunciation:
    return sounded_out(word) if can_be_sounded_out(word) else ()
