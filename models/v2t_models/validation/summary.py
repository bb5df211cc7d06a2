"""A model's validation sheet."""

from collections import Counter
from collections.abc import Iterable, Mapping

from v2t_models.language.lexicon import Lexicon, lexicon_for, visemes_said
from v2t_models.language.phones import VISEME_OF
from v2t_models.limits import MIN_WORDS
from v2t_models.lip_model import LipModel
from v2t_models.validation.sheet import Sheet

_FEWEST_EXAMPLES = 20
"""Of a viseme. It is a rule of thumb."""
_METHOD = (
    "Takes of the enrolment were held out, filmed again through simulated cameras, and scored by copies of "
    "the recogniser that had not been fitted to them. Those copies learn less than the final one, but the "
    "takes are from the same sittings as the rest. Words were read with no grammar, without the held-out "
    "text. Keywords are a sample of the takes' own words, counted at a confidence of a half and calibrated "
    "on the same takes."
)
_NO_METHOD = f"Nothing was validated: that needs {MIN_WORDS} held-out words, and six takes or more."


def sheet_of(model: LipModel) -> Sheet:
    lexicon = lexicon_for(model.word_counts, model.provenance.pronunciations)
    visemes = viseme_counts(model.word_counts.elements(), lexicon)
    return Sheet(
        _METHOD if model.rungs else _NO_METHOD,
        tuple(rung.row for rung in model.rungs),
        dict(sorted(model.word_counts.items())),
        visemes,
        scarce_visemes(visemes),
    )


def viseme_counts(words: Iterable[str], lexicon: Lexicon) -> dict[str, int]:
    said = Counter(visemes_said(words, lexicon))
    return {viseme: said[viseme] for viseme in sorted(set(VISEME_OF.values()))}


def scarce_visemes(counts: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(viseme for viseme, count in counts.items() if count < _FEWEST_EXAMPLES)
