"""What a comparison's likelihood ratios amount to, in words."""

from v2t_models.spotting.results import Candidate, Comparison, Coverage, Ratio

_TELLING = 10
"""The least likelihood ratio that is called support."""


def verdict(candidates: tuple[Candidate, ...], ratios: tuple[Ratio, ...], coverage: Coverage) -> Comparison:
    """`candidates` are likeliest first, so the first of `ratios` are the best one's."""
    best, contested = candidates[0], ratios[: len(candidates) - 1]
    if best.against_neither <= 1 / _TELLING:
        detail = "The lips fit other speech better than any of these phrases."
        return Comparison("neither", detail, None, candidates, ratios, coverage)
    if doubt := _doubt(best, contested):
        return Comparison("cannot_be_told_apart", doubt, None, candidates, ratios, coverage)
    least = contested[0].likelihood_ratio
    detail = f"These lips are at least {least:g} times likelier if this phrase was said than any other given."
    if best.against_neither < _TELLING:
        detail += " Speech that is none of them fits about as well."
    return Comparison("supports", detail, best.phrase, candidates, ratios, coverage)


def _doubt(best: Candidate, contested: tuple[Ratio, ...]) -> str:
    if alike := [ratio.against for ratio in contested if ratio.same_visemes]:
        return f"{best.phrase!r} and {alike[0]!r} have the same visemes, so the lips cannot tell them apart."
    if contested[0].likelihood_ratio < _TELLING:
        return (
            f"{best.phrase!r} and {contested[0].against!r} cannot be told apart on the lips in this footage."
        )
    if best.against_neither < 1:
        return (
            f"{best.phrase!r} fits best of these, but cannot be told apart from speech that is none of them."
        )
    return ""
