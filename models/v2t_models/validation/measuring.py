"""From takes with known words to a rung, with its row of the validation sheet."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.confidence.calibration import fitted
from v2t_models.confidence.fit import usual_fit
from v2t_models.evaluation.reliability import calibration_error, reliability
from v2t_models.evaluation.scoring import paired
from v2t_models.features.timeline import RATE
from v2t_models.language.lexicon import Lexicon, Pronunciations, lexicon_for, visemes_said
from v2t_models.lip_model import LipModel
from v2t_models.networks import language_for
from v2t_models.results import Conditions, mappings_in
from v2t_models.validation.expectation import word_confidences
from v2t_models.validation.keyword_trial import keyword_trial
from v2t_models.validation.rung import KnownTake, Rung
from v2t_models.validation.sheet import Row
from v2t_models.validation.word_trial import UNMEASURED_WORDS, WordTrial, word_trial


def measured_rung(
    model: LipModel,
    takes: Sequence[KnownTake],
    pronunciations: Pronunciations | None,
    name: str,
    simulated: bool,
) -> Rung:
    """The row's words are read as a request with no grammar would be."""
    paths = [(take.clip, model.filler.best_path(take.clip.shortfalls)) for take in takes]
    usual = usual_fit([(clip, path.visual, path.speaking) for clip, path in paths])
    language, said = language_for(model, None, pronunciations), [take.words for take in takes]
    words = word_trial(model, takes, usual, language)
    lexicon = lexicon_for(
        (word for each in (*said, *words.found) for word in each), dict(language.pronunciations)
    )
    keywords = keyword_trial(model, takes, lexicon)
    seconds = sum(int(take.clip.timeline.seen.sum()) for take in takes) / RATE
    spoken, found, false_alarms = np.sum(
        [astuple(each) for each in keywords.detections.values()], axis=0
    ).tolist()
    bins = reliability(_unfitted_confidences(words), words.right)
    conditions = [take.clip.conditions for take in takes if take.clip.conditions]
    typical = Conditions(*np.median([each.figures for each in conditions], axis=0).round(3).tolist())
    row = Row(
        name=name,
        simulated=simulated,
        conditions=replace(typical, mappings=mappings_in(conditions)),
        takes=len(takes),
        words=words.score.total,
        seconds=round(seconds, 1),
        word_error_rate=round(words.score.error_rate, 4),
        interval=(round(words.score.interval[0], 4), round(words.score.interval[1], 4)),
        calibration_error=calibration_error(bins),
        reliability=bins,
        keyword_miss_rate=round(1 - found / spoken, 4),
        false_alarms_per_keyword_hour=round(3600 * false_alarms / len(keywords.detections) / seconds, 2),
        cllr=keywords.cllr,
        keywords=keywords.detections,
        viseme_confusions=_confusions(said, words.found, lexicon),
    )
    return Rung(row, tuple(takes), usual, keywords.spotting, keywords.word_at)


def _unfitted_confidences(trial: WordTrial) -> Floats:
    """Each half of the words is calibrated on the other half."""
    first, sure = np.arange(len(trial.right)) < len(trial.right) / 2, np.zeros(len(trial.right))
    for half in first, ~first:
        calibration = fitted(UNMEASURED_WORDS, trial.evidence[~half], trial.right[~half])
        sure[half] = word_confidences(calibration, trial.evidence[half], trial.misfits[half])[0]
    return sure


def _confusions(
    said: Sequence[Sequence[str]], found: Sequence[Sequence[str]], lexicon: Lexicon
) -> dict[str, dict[str, int]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for truth, reading in zip(said, found, strict=True):
        for spoken, read in paired(visemes_said(truth, lexicon), visemes_said(reading, lexicon)):
            counts[spoken][read] += 1
    return {spoken: dict(counts[spoken].most_common()) for spoken in sorted(counts)}
