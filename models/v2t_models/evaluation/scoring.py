"""Errors of recognised words or visemes against the truth, in HTK's terms (Bear 2014).

The alignment has the fewest edits. HTK's HResults prices a substitution above an insertion or a deletion, so
it can divide the errors of a bad reading a little differently.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import jiwer
import numpy as np
from numpy.typing import NDArray

from v2t_models.errors import InputError

_RESAMPLES = 2000


@dataclass(frozen=True)
class Score:
    total: int
    """Tokens in the references."""
    substitutions: int
    deletions: int
    insertions: int
    interval: tuple[float, float]
    """The 95% bootstrap interval of `error_rate`, over utterances, or Wilson's over words where wider."""

    @property
    def error_rate(self) -> float:
        return (self.substitutions + self.deletions + self.insertions) / self.total

    @property
    def correctness(self) -> float:
        """(N - D - S) / N, which insertions cannot lower."""
        return (self.total - self.deletions - self.substitutions) / self.total

    @property
    def accuracy(self) -> float:
        """(N - D - S - I) / N, which can be negative."""
        return 1 - self.error_rate


def score(references: Sequence[Sequence[str]], hypotheses: Sequence[Sequence[str]], seed: int = 0) -> Score:
    """Score each hypothesis against its reference. Tokens hold no spaces; a hypothesis may be empty."""
    if not references or not all(references):
        raise InputError("no_words", "There is nothing to score against. Give every test clip its words.")
    totals = np.array([len(reference) for reference in references])
    edits = np.array([_edits(*pair) for pair in zip(references, hypotheses, strict=True)])
    substitutions, deletions, insertions = map(int, edits.sum(axis=0))
    interval = _interval(edits.sum(axis=1), totals, np.random.default_rng(seed))
    return Score(int(totals.sum()), substitutions, deletions, insertions, interval)


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """The mean over folds or talkers, and its standard error, which is NaN for a single value."""
    error = np.std(values, ddof=1) / np.sqrt(len(values)) if len(values) > 1 else np.nan
    return float(np.mean(values)), float(error)


def paired(reference: Sequence[str], hypothesis: Sequence[str]) -> list[tuple[str, str]]:
    """Each token that was said with the one that was read for it, in order. "" stands for none."""
    (chunks,) = jiwer.process_words(" ".join(reference), " ".join(hypothesis)).alignments
    return [
        pair
        for each in chunks
        for pair in zip_longest(
            reference[each.ref_start_idx : each.ref_end_idx],
            hypothesis[each.hyp_start_idx : each.hyp_end_idx],
            fillvalue="",
        )
    ]


def rightness(reference: Sequence[str], hypothesis: Sequence[str]) -> list[bool]:
    """For each token that was read."""
    return [said == found for said, found in paired(reference, hypothesis) if found]


def _edits(reference: Sequence[str], hypothesis: Sequence[str]) -> tuple[int, int, int]:
    aligned = jiwer.process_words(" ".join(reference), " ".join(hypothesis))
    return aligned.substitutions, aligned.deletions, aligned.insertions


def _interval(
    errors: NDArray[np.int_], totals: NDArray[np.int_], rng: np.random.Generator
) -> tuple[float, float]:
    """Whole utterances are resampled, because the errors within one are not independent."""
    drawn = rng.integers(len(totals), size=(_RESAMPLES, len(totals)))
    low, high = np.percentile(errors[drawn].sum(axis=1) / totals[drawn].sum(axis=1), [2.5, 97.5])
    least, most = _wilson(min(errors.sum() / totals.sum(), 1), int(totals.sum()))
    return min(float(low), least), max(float(high), most)


def _wilson(rate: float, count: int) -> tuple[float, float]:
    """Unlike the bootstrap's, it has width when every utterance scores alike, as when none has an error."""
    doubt = 1.96**2 / count
    spread = math.sqrt(doubt * (rate * (1 - rate) + doubt / 4))
    return max(rate + doubt / 2 - spread, 0) / (1 + doubt), (rate + doubt / 2 + spread) / (1 + doubt)
