"""From a file to words, on the drawn talker."""

import numpy as np
import pytest

from v2t_models.faces.survey import survey
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.open_language import language_of
from v2t_models.networks import language_for, network_for
from v2t_models.reading import read
from v2t_models.synthetic.corpus import GRAMMAR
from v2t_models.synthetic.footage import draw_frames, write_video
from v2t_models.video.source import Video

SAID = "show two purple boats"


@pytest.fixture
def read_frames(drawn_model, tmp_path):
    def reading(frames, grammar=GRAMMAR, rate=25):
        write_video(tmp_path / "clip.mp4", frames, rate)
        return read(drawn_model, Video(tmp_path / "clip.mp4"), grammar and parse_jsgf(grammar))

    return reading


@pytest.mark.parametrize("grammar", [GRAMMAR, None])
def test_words_and_their_times(read_frames, footage, grammar):
    reading = read_frames(footage.frames, grammar)
    assert (reading.text, reading.outcome, reading.gaps) == (SAID, "read", ())
    for found, truth in zip(reading.words, footage.words, strict=True):
        assert (found.start, found.end) == pytest.approx((truth.start, truth.end), abs=0.2)
        assert 0.5 < found.confidence < 1


def test_the_posteriors_of_both_lattices_sum_to_one_at_every_moment(read_frames, footage):
    frames = footage.frames.copy()
    frames[25:35] = 0
    reading = read_frames(frames)
    for lattice in reading.word_lattice, reading.viseme_lattice:
        for time in np.arange(0.005, reading.duration, 0.04):
            assert sum(arc.posterior for arc in lattice.arcs if arc.start <= time < arc.end) == pytest.approx(
                1
            )
        assert all(
            (lattice.nodes[arc.source].time, lattice.nodes[arc.target].time) == (arc.start, arc.end)
            for arc in lattice.arcs
        )


def test_a_word_in_a_gap_is_not_guessed(read_frames, footage):
    frames, hidden = footage.frames.copy(), footage.words[2]
    first, last = round(hidden.start * 25), round(hidden.end * 25) - 1
    frames[first:last] = 0
    reading = read_frames(frames)
    assert reading.text == "show two boats"
    assert [(gap.start, gap.end, gap.reason) for gap in reading.gaps] == [(first / 25, last / 25, "no_face")]


def test_utterances_either_side_of_a_long_gap_keep_their_times(read_frames, footage):
    reading = read_frames([*footage.frames, *[np.zeros_like(footage.frames[0])] * 150, *footage.frames])
    assert reading.text == f"{SAID} {SAID}"
    assert reading.words[5].start - reading.words[1].start == pytest.approx(
        6 + len(footage.frames) / 25, abs=0.05
    )


def test_another_frame_rate_gives_the_same_words(read_frames, footage):
    assert read_frames(np.repeat(footage.frames, 2, axis=0), rate=50).text == SAID


def test_a_still_face_says_nothing(read_frames, footage):
    reading = read_frames([footage.frames[0]] * 60)
    assert (reading.outcome, reading.reason.code, reading.words) == ("unreadable", "no_speech", ())


def test_a_clip_with_no_face_is_refused(drawn_model, faceless_video):
    reading = read(drawn_model, Video(faceless_video))
    assert (reading.outcome, reading.reason.code, reading.words) == ("unreadable", "no_face", ())


NEW_WORDS = "public <s> = show two (beef | rush | cat);"


@pytest.mark.parametrize("word", ["beef", "rush"])
def test_a_word_that_was_never_enrolled_can_be_read(read_frames, word):
    assert (
        read_frames(draw_frames(["show", "two", word], seed=5).frames, NEW_WORDS).text == f"show two {word}"
    )


def test_a_new_word_that_barely_fits_is_read_or_withheld_but_not_replaced(read_frames):
    reading = read_frames(draw_frames(["show", "two", "cat"], seed=5).frames, NEW_WORDS)
    outcome = reading.text, [gap.reason for gap in reading.gaps]
    assert outcome in [("show two cat", []), ("show two", ["unknown_speech"])]


def test_the_chosen_face_is_the_one_read(drawn_model, footage, tmp_path):
    other = draw_frames(["move", "five", "white", "maps"], seed=7).frames
    length = max(len(other), len(footage.frames))
    halves = [frames[np.minimum(np.arange(length), len(frames) - 1)] for frames in (footage.frames, other)]
    write_video(tmp_path / "two.mp4", np.concatenate(halves, axis=2))
    texts = [
        read(drawn_model, Video(tmp_path / "two.mp4"), faces=[face.track]).text
        for face in survey(Video(tmp_path / "two.mp4"))
    ]
    assert texts == [SAID, "move five white maps"]


def test_with_no_grammar_common_english_competes_and_hints_add_words(drawn_model, tmp_path):
    write_video(tmp_path / "clip.mp4", draw_frames(["show", "two", "bamboo", "boats"], seed=8).frames)
    assert "bamboo" not in read(drawn_model, Video(tmp_path / "clip.mp4")).text
    assert (
        "bamboo" in read(drawn_model, Video(tmp_path / "clip.mp4"), language_of(None, ["Bamboo"], None)).text
    )
    assert {"the", "money"} <= {
        spoken[0] for spoken in network_for(drawn_model, language_for(drawn_model, None)).spoken if spoken
    }


def test_a_grammar_that_lacks_the_spoken_words_is_not_obeyed(read_frames, footage):
    reading = read_frames(
        footage.frames, "public <s> = (leave | fetch) (five | seven) (green | yellow) vans;"
    )
    assert (reading.outcome, reading.words) == ("unreadable", ())
