import numpy as np
import pytest

from tests.support.planted import planted
from v2t_models.confidence.fit import MOST_MISFIT, UsualFit, trust, usual_fit


def test_misfit_is_in_spreads_above_the_usual_and_ignores_pauses():
    clip = planted(". . . . . . . .")
    speaking = np.arange(360) < 100
    visual = np.where(speaking, -0.5, -9.0)
    peak = float(clip.peaks[0])
    assert UsualFit(0.1 - peak, 0.1).misfit(clip, visual, speaking)[:100] == pytest.approx(4)


def test_a_moment_of_speech_is_judged_more_leniently_than_a_sentence():
    clip, visual = planted(". . . ."), np.full(180, -0.5)
    short, long = (UsualFit(0, 0.1).misfit(clip, visual, np.arange(180) < frames)[0] for frames in (19, 100))
    assert short == pytest.approx(long / 2, rel=0.02)


def test_the_usual_fit_is_that_of_the_takes():
    clip, speaking = planted(". ."), np.ones(90, bool)
    usual = usual_fit([(clip, np.full(90, -each), speaking) for each in np.linspace(0, 1, 101)])
    assert (usual.middle + clip.peaks[0], usual.spread) == pytest.approx((0.5, 0.34), abs=0.01)


def test_trust_falls_from_whole_to_little():
    assert [trust(-3), trust(1), trust(MOST_MISFIT)] == [1, 1, 0.1]
