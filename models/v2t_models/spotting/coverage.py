"""How much of a stretch was searched."""

from collections.abc import Sequence

from v2t_models.confidence.speech import why_unread
from v2t_models.gaps import joined_gaps, seconds_of
from v2t_models.results import Basis, Conditions, Gap
from v2t_models.spotting.results import Coverage
from v2t_models.validation.pooling import pooled


def searched(
    start: float,
    end: float,
    gaps: tuple[Gap, ...],
    conditions: Conditions | None,
    basis: Basis | None,
    miss_rate: float | None,
) -> Coverage:
    seconds = round(max(end - start - seconds_of(gaps), 0), 3)
    return Coverage(
        start, end, seconds, round(end - start - seconds, 3), gaps, None, conditions, basis, miss_rate
    )


def unsearched(start: float, end: float, gaps: tuple[Gap, ...], conditions: Conditions | None) -> Coverage:
    """With no speech that the model knows, the rest is no evidence that it can read this footage."""
    reason = why_unread(gaps, end - start)
    return Coverage(start, end, 0, round(end - start, 3), gaps, reason, conditions, None, None)


def joined_coverage(passages: Sequence[Coverage]) -> Coverage:
    """Its conditions and basis are those of the passage in which most was searched."""
    start, end = passages[0].start, passages[-1].end
    gaps = joined_gaps(gap for each in passages for gap in each.gaps)
    spoken = [each for each in passages if not each.reason]
    if not spoken:
        return unsearched(
            start, end, gaps, next((each.conditions for each in passages if each.conditions), None)
        )
    rates = [each.expected_miss_rate for each in spoken]
    main, weights = pooled(rates, [each.seconds_searched for each in spoken])
    miss_rate = None if weights is None else round(float(weights @ [rate or 0 for rate in rates]), 4)
    return searched(start, end, gaps, spoken[main].conditions, spoken[main].basis, miss_rate)
