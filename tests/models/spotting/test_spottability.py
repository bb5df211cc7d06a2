import json
import subprocess
import sys
from dataclasses import asdict, fields

import pytest
from pydantic import TypeAdapter

from v2t_models.language.keywords import keywords_of, same_visemes
from v2t_models.spotting.spottability import MAX_LOOK_ALIKES, Spottability, spottability
from v2t_models.validation.sheet import Detections, Row, Sheet

PERFECT = Detections(said=20, found=20, false_alarms=0)


def row(**keywords):
    return Row(**dict.fromkeys(field.name for field in fields(Row)) | {"keywords": keywords})


def judged(text, examples=None, rows=None, lacking=()):
    sheet = Sheet("", (row(),) if rows is None else rows, examples or {}, {}, lacking)
    return spottability(keywords_of([text])[0], sheet)


def test_a_well_enrolled_word_is_good_and_says_what_was_measured():
    found = judged("7", {"seven": 60}, (row(seven=PERFECT), row(seven=Detections(20, 1, 9))))
    assert (found.keyword, found.spoken_as, found.rating, found.examples) == ("7", "seven", "good", 60)
    assert found.visemes == ("t-d-s-z-th-dh", "eh-ey-ae-aw-er", "f-v", "ah-ay", "k-g-n-l-ng-hh-y")
    assert found.measured == {"seven": PERFECT}
    assert "found 20 of 20" in found.detail
    assert "rule of thumb" in found.detail
    assert TypeAdapter(Spottability).validate_json(json.dumps(asdict(found))) == found


@pytest.mark.parametrize(
    ("counts", "rating"),
    [
        ((20, 16, 0), "good"),
        ((20, 15, 0), "fair"),
        ((20, 9, 0), "poor"),
        ((20, 20, 21), "poor"),
        ((0, 0, 0), "good"),
    ],
)
def test_misses_and_false_alarms_lower_the_rating(counts, rating):
    assert judged("seven", {"seven": 60}, (row(seven=Detections(*counts)),)).rating == rating


@pytest.mark.parametrize(
    ("text", "sheet", "rating", "reason"),
    [
        ("seven", {"examples": {"seven": 60}}, "good", "did not measure"),
        ("seven", {"examples": {"seven": 60}, "rows": ()}, "fair", "too short to validate"),
        ("seven", {"examples": {"seven": 1}}, "fair", "only 1 example of"),
        ("seven", {"examples": {"seven": 60}, "lacking": ("f-v",)}, "fair", "too little footage"),
        ("seven", {"examples": {"seven": 60}, "lacking": ("f-v", "ah-ay")}, "poor", "too little footage"),
        ("seven bags", {"examples": {"seven": 60}}, "fair", "lacks 'bags'"),
        ("blorpington", {"examples": {"blorpington": 60}}, "fair", "guess from the spelling"),
        ("pat", {"examples": {"pat": 60}, "rows": (row(pat=PERFECT),)}, "fair", "looks like 'made'"),
        ("pat", {}, "poor", "only 3 lip shapes"),
    ],
)
def test_each_rule_gives_its_reason(text, sheet, rating, reason):
    found = judged(text, **sheet)
    assert found.rating == rating
    assert reason in found.detail


def test_a_phrase_has_its_rarest_words_examples_and_only_its_own_lacking_visemes():
    found = judged("five bags", {"five": 60, "bags": 2}, lacking=("aa", "f-v"))
    assert (found.examples, found.lacking_visemes) == (2, ("f-v",))


def test_the_best_enrolled_form_is_rated_and_the_others_are_named():
    found = judged("0", {"oh": 9})
    assert (found.spoken_as, found.examples) == ("oh", 9)
    assert "Said as 'zero'" in found.detail


def test_look_alikes_have_the_same_visemes_and_come_commonest_first():
    alike = judged("Pat").look_alikes
    assert alike.index("bad") < alike.index("bat") < alike.index("mat")
    assert "pat" not in alike
    pat, *others = keywords_of(["pat", *alike])
    assert all(same_visemes(pat, other) for other in others)


def test_look_alikes_include_homophones_and_enrolled_words():
    assert "smyth" in judged("Smith").look_alikes
    assert "pruv" not in judged("bruv").look_alikes
    assert "pruv" in judged("bruv", {"pruv": 1, "москва": 1}).look_alikes


def test_a_phrase_has_one_word_swapped_and_keeps_enrolled_swaps_when_cut_short():
    assert {"bat down", "pat town"} <= set(judged("pat down").look_alikes)
    assert "bat town" not in judged("pat down").look_alikes
    alike = judged("pat met bad mad", {"baz": 1}).look_alikes
    assert len(alike) == MAX_LOOK_ALIKES
    assert "baz met bad mad" in alike


def test_it_loads_no_heavy_library_and_no_pair_table():
    code = (
        "import sys; from v2t_models.language import english, keywords;"
        "from v2t_models.spotting.spottability import Sheet, spottability;"
        "spottability(*keywords.keywords_of(['pat']), Sheet('', (), {}, {}, ()));"
        "print(english.general_english.cache_info().currsize, *sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    pair_tables, *loaded = printed.split()
    assert pair_tables == "0"
    assert not {"numba", "cv2", "jax", "phonemizer", "v2t_models.lip_model"} & set(loaded)
