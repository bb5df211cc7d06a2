"""What a search says of itself in plain words, so that no hits is never taken for "never said"."""

from collections.abc import Collection, Sequence

from v2t_models.language.text import some_of
from v2t_models.spotting.results import Coverage

NO_RESULT = "This search has no result, so it shows nothing about what was or was not said."
SOME_ENROLLED = (
    "Footage that is in the model's enrolment was searched, which flatters the result: see the coverage."
)


def note_on(
    keywords: Sequence[str], found: Collection[str], coverage: Sequence[Coverage], min_confidence: float
) -> str:
    """`found` holds the keywords that have a hit."""
    if not any(each.seconds_searched for each in coverage):
        return (
            "None of the footage could be read, so nothing was searched. That does not show that the "
            "keywords were not said. The coverage gives the reasons."
        )
    missing = [keyword for keyword in keywords if keyword not in found]
    sentences = [_on_missing(missing, min_confidence)]
    if found:
        sentences.insert(0, "A hit is a place to look, not proof: other words can look the same on the lips.")
    if partial := sum(each.seconds_unreadable > 0 for each in coverage):
        where = "the footage" if len(coverage) == 1 else f"{partial} of the {len(coverage)} targets"
        sentences.append(f"Some of {where} could not be read, and was not searched: see the coverage.")
    return " ".join(sentences)


def on_left_to_hmm(keywords: Sequence[str]) -> str:
    return (
        "Words with too few examples for a boosted classifier were judged by the HMM alone, in "
        f"{some_of(keywords)}."
    )


def _on_missing(missing: Sequence[str], min_confidence: float) -> str:
    if not missing:
        return "Lip-reading misses words, so the keywords may also have been said at other times."
    return (
        f"There is no hit with a confidence of {min_confidence:g} or more for {some_of(missing)}. "
        "Lip-reading misses words, so having no hit does not show that something was not said."
    )
