"""A synthetic voice says known lines at known times, and the transcript has planted faults."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from tests.models.video.files import film
from tests.support.voice import voiced
from v2t_models.language.script import UNKNOWN_SPEECH, Turn, plain_script
from v2t_models.segmentation import utterances
from v2t_models.segmentation.cutting import cutting_share, takes_of
from v2t_models.segmentation.takes import Recording
from v2t_models.segmentation.whole import is_taken_whole
from v2t_models.video.sound import SAMPLE_RATE
from v2t_models.video.source import Video

SAID = (
    "we parked the van behind the station",
    "what happened after you left the house",
    "my brother carried seven boxes into the garage",
    "the driver wanted fifty dollars before midnight",
    "nobody answered when i called the office",
    "the house was built in nineteen oh five",
    "she told me about the yellow window upstairs",
)
SLOT = 4.5
"""Seconds from one line's start to the next."""


def turn(text, is_subject=True, start=None, end=None):
    year = (("one", "thousand", "nine", "hundred", "and", "five"), ("nineteen", "oh", "five"))
    tokens = tuple({"?": UNKNOWN_SPEECH, "1905": year}.get(word, ((word,),)) for word in text.split())
    return Turn(tokens, is_subject, start, end)


SCRIPT = (
    turn("this page was typed from an earlier tape and is not in the footage"),
    turn(SAID[0]),
    turn(SAID[1], is_subject=False),
    turn("my brother carried purple boxes into the garage"),
    turn("the driver wanted dollars before midnight"),
    turn("a question that cannot be heard", is_subject=False),
    turn("nobody ansewred when i called the office"),
    turn("the house was built in 1905"),
    turn("she told me about the ? window upstairs"),
)


def video(path, seconds, sound=None):
    track = None if sound is None else ("pcm_s16le", sound.astype(np.int16)[None], SAMPLE_RATE, 0)
    return Video(film(path, "matroska", "mpeg4", range(round(25 * seconds)), track))


def spoken(path, lines):
    sound = np.random.default_rng(0).normal(0, 30, round(SLOT * len(lines) * SAMPLE_RATE))
    for place, line in enumerate(voiced(lines)):
        sound[round((SLOT * place + 0.8) * SAMPLE_RATE) :][: len(line)] += line
    return video(path, SLOT * len(lines), sound)


def cut(video, script, **fields):
    takes, left_out = takes_of([Recording(video, tuple(script), "tape", **fields)], None)
    return [" ".join(take.words) for take in takes], takes, left_out


@pytest.fixture(scope="module")
def interview(tmp_path_factory):
    return spoken(tmp_path_factory.mktemp("interview") / "tape", SAID)


@pytest.fixture(scope="module")
def silent(tmp_path_factory):
    return video(tmp_path_factory.mktemp("silent") / "tape", 130)


def test_only_the_words_that_disagree_are_lost(interview, monkeypatch):
    monkeypatch.setattr(utterances, "_BLOCK_SECONDS", 15)
    texts, takes, left_out = cut(interview, SCRIPT)
    assert texts == [
        SAID[0],
        "my brother carried boxes into the garage",
        "the driver wanted dollars before midnight",
        "nobody when i called the office",
        SAID[5],
        "she told me about the window upstairs",
    ]
    assert [[doubt.place for doubt in take.doubts] for take in takes] == [[], [3], [3], [1], [], [5]]
    assert [(each.start // SLOT, each.code) for each in left_out] == [
        (1, "other_speaker"),
        (2, "text_differs"),
        (3, "text_differs"),
        (4, "unknown_word"),
        (6, "unknown_speech"),
    ]
    assert "'ansewred'" in left_out[3].detail
    starts = SLOT * np.array([0, 2, 3, 4, 5, 6]) + 0.8
    assert np.array([take.heard[0].edges[0] for take in takes]) == pytest.approx(starts, abs=0.1)
    assert [take.start for take in takes] == pytest.approx(starts - 0.55, abs=0.2)
    assert all(take.end <= later.start for take, later in pairwise(takes))


def test_a_range_takes_its_own_words_from_the_whole_transcript_despite_wrong_times(interview):
    script = [replace(each, start=36000 + place, end=36001 + place) for place, each in enumerate(SCRIPT)]
    texts, (take,), left_out = cut(interview, script, start=5 * SLOT + 0.5, end=6 * SLOT)
    assert (texts, take.start, left_out) == ([SAID[5]], 5 * SLOT + 0.5, [])


def test_another_recording_s_transcript_gives_no_take(interview):
    script = [turn("he said that the weather had been poor all week so they stayed at home and played cards")]
    texts, _, left_out = cut(interview, script, end=3 * SLOT)
    assert (texts, [each.code for each in left_out]) == ([], ["text_differs"])


def test_the_sound_settles_a_short_clip_s_reading(tmp_path):
    assert cut(spoken(tmp_path / "clip", ["nineteen oh five"]), [turn("1905")])[0] == ["nineteen oh five"]


def test_a_short_plain_clip_is_one_take_whatever_its_sound(tmp_path):
    texts, (take,), _ = cut(spoken(tmp_path / "clip", SAID[:1]), [turn("qwxz entirely other words")])
    assert (texts, take.vouched, take.start, take.heard) == (["qwxz entirely other words"], True, 0, ())


@pytest.mark.parametrize(
    ("script", "times", "whole"),
    [
        (plain_script(["one"]), (3,), True),
        (plain_script(["one"]), (3, 0, 5), True),
        (plain_script(["one"]), (3, 1), False),
        (plain_script(["one"]), (3, 0, 2), False),
        (plain_script(["one"]), (60,), False),
        ((turn("in 1905"),), (3,), False),
        ((turn("in ?"),), (3,), False),
        ((turn("why", is_subject=False), turn("because")), (3,), False),
    ],
)
def test_which_recordings_are_taken_whole(script, times, whole):
    assert is_taken_whole(script, *times) == whole


def test_a_silent_recording_is_cut_at_its_cues(silent):
    script = [
        turn("we parked", start=1, end=2),
        turn("the van", start=2.1, end=3),
        turn("and then", is_subject=False, start=4, end=6),
        turn("in 1905", start=10, end=12),
        turn("the qwxz", start=20, end=22),
        turn("we left", start=30),
        turn("at once", start=40, end=45),
        turn("too late", start=128, end=135),
    ]
    _, takes, left_out = cut(silent, script)
    assert [(take.words, take.start, take.end) for take in takes] == [
        (("we", "parked", "the", "van"), 0.4, 3.6),
        (("we", "left"), 29.4, 40),
        (("at", "once"), 40, 45.6),
    ]
    assert [each.code for each in left_out] == ["ambiguous_words", "unknown_word", "outside_range"]


def test_silent_and_untimed_is_one_take_up_to_the_limit(silent):
    script = [turn("we parked"), turn("where", is_subject=False), turn("here")]
    texts, (take,), _ = cut(silent, script, start=20, end=100)
    assert (texts, take.start, take.end) == (["we parked here"], 20, 100)
    texts, _, (left_out,) = cut(silent, script)
    assert (texts, left_out.code) == ([], "no_sound")


@pytest.mark.parametrize("kind", ["noise", "hum"])
def test_noise_and_hum_count_as_silence(kind, tmp_path):
    steps = np.arange(25 * SAMPLE_RATE)
    hum = 5000 * np.sin(2 * np.pi * 50 * steps / SAMPLE_RATE) ** 3
    sound = hum if kind == "hum" else np.random.default_rng(0).normal(0, 2000, len(steps))
    assert cut(video(tmp_path / "tape", 25, sound), [turn("we parked", start=3, end=5)])[0] == ["we parked"]


def test_progress_is_shared_by_how_much_has_to_be_heard(silent, tmp_path):
    short = Recording(video(tmp_path / "clip", 3), (turn("why"),), "short")
    long = Recording(silent, (turn("why"),), "long")
    shares = []
    takes_of([short, long], None, shares.append)
    assert shares == pytest.approx([0, 1], abs=0.001)
    assert cutting_share([short] * 40, 3) < 0.01
    assert cutting_share([long], 3) == pytest.approx(1 / 4, abs=0.01)
    assert cutting_share([long] * 100, 3) == pytest.approx(13000 / (13000 + 3 * 2400), abs=0.01)


def test_a_recording_that_can_give_nothing_is_named(silent, tmp_path):
    (tmp_path / "text").write_text("not a video")
    recordings = [
        Recording(silent, (turn("why", is_subject=False),), "others"),
        Recording(silent, (turn("why"),), "late", start=200),
        Recording(Video(tmp_path / "text"), (turn("why"),), "text"),
    ]
    takes, left_out = takes_of(recordings, None)
    assert (takes, [each.code for each in left_out]) == ([], ["no_words", "outside_range", "not_video"])
