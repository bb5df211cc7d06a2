from v2t_models.refusals import gap, refusal, whole_clip_refusal
from v2t_models.results import Measurement


def test_a_refusal_quotes_its_measurement():
    refused = refusal("lips_too_small", Measurement("true_lip_height_px", 2.71, 4.0))
    assert "2.7 pixels" in refused.detail
    assert "4 are needed" in refused.detail
    assert refused.remedy


def test_a_misfit_disclaims_identity():
    assert "says nothing about who is in the picture" in refusal("model_does_not_fit").detail


def test_a_clip_is_refused_for_the_cause_that_covers_most_of_it():
    turns = [Measurement("turn_degrees", degrees, 30) for degrees in (35, 50)]
    gaps = [gap(0, 1, "turned_away", turns[0]), gap(1, 3, "no_face"), gap(3, 4.5, "turned_away", turns[1])]
    assert whole_clip_refusal(gaps) == refusal("turned_away", turns[1])
    assert whole_clip_refusal([]).code == "no_face"
