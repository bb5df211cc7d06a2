"""One printed line for each kind of figure."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import get_args

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.detection import Ranked, ranked, timings
from benchmarks.grid import slots_of
from v2t_models.evaluation.corpus import Utterance
from v2t_models.evaluation.reliability import calibration_error, reliability
from v2t_models.evaluation.scoring import Score, rightness, score
from v2t_models.language.keywords import keywords_of
from v2t_models.lip_model import LipModel
from v2t_models.results import Reading
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.comparison import compare
from v2t_models.spotting.methods import left_to_hmm
from v2t_models.spotting.results import DEFAULT_METHOD, DEFAULT_MIN_CONFIDENCE, Method
from v2t_models.spotting.search import search
from v2t_models.validation.sheet import Bin

FALSE_ALARMS = 10
"""A keyword-hour."""
SAME_TIME_MS = 80


def score_of(clips: Sequence[Utterance], readings: Sequence[Reading]) -> Score:
    return score([clip.words for clip in clips], [reading.text.split() for reading in readings])


def word_error(label: str, clips: Sequence[Utterance], readings: Sequence[Reading]) -> float:
    result = score_of(clips, readings)
    stated = [each.expected_word_error_rate for each in readings if each.expected_word_error_rate is not None]
    low, high = result.interval
    print(
        f"{label}: {result.error_rate:.1%} ({low:.1%} to {high:.1%}) of {result.total} words; "
        f"stated {np.mean(stated or [np.nan]):.1%} for {len(stated)} clips; refused {_refused(readings)}",
        flush=True,
    )
    return result.error_rate


def word_times(plain: Sequence[Reading], readings: Sequence[Reading]) -> None:
    shifts = [shift for pair in zip(plain, readings, strict=True) for shift in _shifts(*pair)]
    median, most, largest = np.percentile(shifts or [np.nan], [50, 95, 100])
    print(
        f"    {len(shifts)} of {sum(len(each.words) for each in plain)} words as in the plain reading; "
        f"times differ by {median:.0f} ms (median), {most:.0f} ms (95%), {largest:.0f} ms (largest); "
        f"{sum(shift > SAME_TIME_MS for shift in shifts)} by over {SAME_TIME_MS} ms",
        flush=True,
    )


def _shifts(plain: Reading, other: Reading) -> list[int]:
    """Milliseconds, for each word that both have: the larger of the moves of its start and its end."""
    blocks = SequenceMatcher(
        None, plain.text.split(), other.text.split(), autojunk=False
    ).get_matching_blocks()
    pairs = [(plain.words[a + step], other.words[b + step]) for a, b, size in blocks for step in range(size)]
    return [round(1000 * max(abs(one.start - two.start), abs(one.end - two.end))) for one, two in pairs]


def confidence(clips: Sequence[Utterance], readings: Sequence[Reading]) -> tuple[Bin, ...]:
    pairs = zip(clips, readings, strict=True)
    right = np.array(
        [each for clip, reading in pairs for each in rightness(clip.words, reading.text.split())]
    )
    confidences = np.array([word.confidence for reading in readings for word in reading.words])
    bins, sure = reliability(confidences, right), confidences >= 0.9
    print(
        f"    calibration error {calibration_error(bins):.3f}; area under ROC "
        f"{roc_auc_score(right, confidences):.3f}; {sum(sure & ~right)} wrong of {sum(sure)} at 0.9 or more"
    )
    return bins


def forced_words(label: str, readings: Sequence[Reading]) -> None:
    words = [word for reading in readings for word in reading.words]
    sure = sum(word.confidence >= 0.5 for word in words) / len(readings)
    print(
        f"{label}: {sure:.2f} words a clip at 0.5 or more, {len(words)} in all; refused {_refused(readings)}"
    )


def detection(
    model: LipModel, words: Sequence[str], clips: Sequence[Utterance], scores: Sequence[ScoredClip]
) -> Ranked:
    """A row for each method that can search for the words. Gives the default method's hits."""
    keywords = keywords_of(words)
    methods = ["hmm"] if left_to_hmm(model, keywords, "combined") else get_args(Method)
    found = {}
    for method in methods:
        searches = [search(model, [each], keywords, min_confidence=0, method=method) for each in scores]
        found[method] = ranked(words, clips, searches)
        _detection_row(method, found[method])
    return found[DEFAULT_METHOD]


def _detection_row(method: str, hits: Ranked) -> None:
    precisions, sure = hits.average_precisions(), hits.confidences >= 0.5
    listed = hits.confidences >= DEFAULT_MIN_CONFIDENCE
    bins = reliability(hits.confidences[listed], hits.right[listed])
    print(
        f"    {method}: mean average precision {np.mean(list(precisions.values())):.3f}; "
        f"{hits.found_at(FALSE_ALARMS):.1%} found at {FALSE_ALARMS} false alarms a keyword-hour; "
        f"at 0.5 or more, {sum(sure & hits.right)} of {sum(hits.said.values())} found "
        f"and {sum(sure & ~hits.right)} false; calibration error {calibration_error(bins):.3f}\n    "
        + ", ".join(f"{word} {precision:.2f}" for word, precision in precisions.items()),
        flush=True,
    )


def disputes(model: LipModel, clips: Sequence[Utterance], scores: Sequence[ScoredClip]) -> None:
    """Each word in turn, between its corpus times, against words drawn from its place in other sentences."""
    rng, outcomes = np.random.default_rng(0), {True: Counter(), False: Counter()}
    slots = slots_of(clips)
    for clip, scored in zip(clips, scores, strict=True):
        for slot, (said, start, end) in zip(slots, timings(clip), strict=True):
            one, other = rng.choice([word for word in slot if word != said], 2, replace=False).tolist()
            for rival in said, other:
                result = compare(model, [scored], keywords_of([one, rival]), start=start, end=end)
                verdict = (
                    "right" if result.supported == said else "wrong" if result.supported else result.outcome
                )
                outcomes[rival == said][verdict] += 1
    print(f"Disputed words, one true: {dict(outcomes[True])}; both false: {dict(outcomes[False])}")


def _refused(readings: Sequence[Reading]) -> str:
    codes = Counter(reading.reason.code for reading in readings if reading.reason)
    return f"{codes.total()} of {len(readings)} {dict(codes)}"
