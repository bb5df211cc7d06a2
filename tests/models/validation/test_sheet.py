import numpy as np
import pytest

from tests.support.planted import unvalidated_model, validated_model
from v2t_models.evaluation.reliability import calibration_error, cllr, reliability
from v2t_models.language.open_language import Hints
from v2t_models.networks import language_for, network_for
from v2t_models.validation.folds import KEPT, choose_folds
from v2t_models.validation.summary import sheet_of


def test_the_sheet_shows_the_planted_faults_and_no_others():
    sheet = sheet_of(validated_model())
    clear, poor = sheet.rows
    assert (clear.word_error_rate, clear.keyword_miss_rate, clear.false_alarms_per_keyword_hour) == (0, 0, 0)
    assert poor.interval[0] < poor.word_error_rate == pytest.approx(1 / 9, abs=0.05)
    assert clear.cllr < poor.cllr < 1
    assert poor.calibration_error < 0.06
    muddled = {(said, read) for said, row in poor.viseme_confusions.items() for read in row if read != said}
    assert muddled == {("p-b-m", "k-g-n-l-ng-hh-y"), ("k-g-n-l-ng-hh-y", "p-b-m")}
    assert poor.keywords["five"].found == poor.keywords["five"].said > 0
    assert sum(sheet.word_examples.values()) == 360


def test_the_sheet_names_visemes_that_lack_footage():
    sheet = sheet_of(unvalidated_model())
    assert sheet.rows == ()
    assert sheet.lacking_visemes == tuple(name for name, count in sheet.viseme_examples.items() if count < 20)
    assert sheet.viseme_examples["uh-uw"] == sheet.word_examples["move"]


def test_open_english_does_not_know_the_held_out_text():
    model = unvalidated_model()
    held_out = tuple(words for words in model.sentences if "coats" in words)
    language = language_for(model, Hints())
    vocabularies = [
        {each[0] for each in network_for(model, language, out).spoken if each} for out in ((), held_out)
    ]
    assert vocabularies[0] - vocabularies[1] == {"coats"}


@pytest.mark.parametrize(("takes", "sizes"), [(5, []), (6, [1] * 4), (100, [16] * 4), (600, [45] * 2)])
def test_no_fold_is_large_and_no_more_is_held_out_than_is_needed(takes, sizes):
    folds = choose_folds(np.ones(takes, bool), 3 * takes, 0)
    assert np.bincount(folds[folds != KEPT]).tolist() == sizes


def test_a_take_with_words_in_doubt_is_never_held_out():
    whole = np.arange(600) % 3 == 0
    held_out = choose_folds(whole, 1800, 0) != KEPT
    assert (held_out.sum(), whole[held_out].all()) == (90, True)


def test_calibration_error_weighs_each_bin_by_its_words():
    bins = reliability(np.array([0.25] * 4 + [1.0]), np.array([True, True, True, False, True]))
    assert calibration_error(bins) == pytest.approx(0.8 * 0.5)


def test_cllr_is_one_for_saying_nothing_and_punishes_a_sure_mistake():
    true = np.array([True, False, False])
    costs = [cllr(np.array(ratios), true) for ratios in ([0, 0, 0], [30, -30, -30], [30, -30, 30])]
    assert costs == pytest.approx([1, 0, 30 / np.log(2) / 4], abs=1e-6)
