"""Long clips, from scores that are planted for known words."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.planted import CLEAR, GRAMMAR, POOR, planted, sentences, validated_model
from v2t_models.errors import InputError
from v2t_models.joining import joined_reading
from v2t_models.passages import passages
from v2t_models.reading import transcribe, transcribe_passages
from v2t_models.refusals import gap
from v2t_models.scored_clip import joined_clip
from v2t_models.scoring import parts_between

SAID = [" ".join(words) for words in sentences(70, seed=3)]


def sliced(clip, seconds=10):
    return [clip.between(start, start + seconds) for start in np.arange(0, clip.timeline.end - 0.01, seconds)]


def read(slices, **times):
    return joined_reading(list(transcribe_passages(validated_model(), slices, GRAMMAR, **times)))


@pytest.fixture(scope="module")
def long():
    return planted(f". {' . '.join(SAID)} .", noise=1)


def test_no_word_is_lost_doubled_or_moved_at_a_join(long):
    reading, at_once = read(sliced(long)), transcribe(validated_model(), long, GRAMMAR)
    assert len(reading.passages) >= 3
    assert reading.text == " ".join(SAID)
    assert [(word.start, word.end) for word in reading.words] == [
        (each.start, each.end) for each in at_once.words
    ]
    assert reading.expected_word_error_rate == at_once.expected_word_error_rate


def test_lips_that_never_pause_are_cut_between_words():
    clip = planted(" ".join(SAID), noise=1)
    cuts = [each.timeline.end for each in passages(sliced(clip), validated_model().filler)]
    edges = {word.end for word in transcribe(validated_model(), clip, GRAMMAR).words}
    assert len(cuts) > 1
    assert set(cuts) <= edges


def test_one_path_runs_through_the_lattices_and_over_a_long_absence():
    clip = planted(f". {SAID[0]} {'. ' * 200} {SAID[1]} .", hidden=slice(200, -200))
    reading = read(sliced(clip))
    assert reading.text == " ".join(SAID[:2])
    assert reading.gaps == clip.timeline.gaps
    for lattice in reading.word_lattice, reading.viseme_lattice:
        assert [node.id for node in lattice.nodes] == list(range(len(lattice.nodes)))
        assert all(lattice.nodes[arc.target].time == arc.end for arc in lattice.arcs)
        for time in np.arange(0.005, reading.end, 0.7):
            shares = [arc.posterior for arc in lattice.arcs if arc.start <= time < arc.end]
            assert sum(shares) == pytest.approx(1, abs=0.01)


def test_time_ranges_share_out_the_words_even_inside_a_sentence(long):
    whole = read(sliced(long))
    cut = whole.words[91].start + 0.05
    first, second = read(sliced(long), end=cut), read(sliced(long), start=cut)
    assert (len(first.words), f"{first.text} {second.text}") == (91, whole.text)
    assert (first.end, second.start) == (cut, cut)
    assert all(arc.start < cut for arc in first.word_lattice.arcs + first.viseme_lattice.arcs)
    assert first.n_best[-1].sentences[0].text == whole.words[90].word


def test_each_passage_is_judged_in_its_own_conditions(long):
    slices = [replace(each, conditions=CLEAR if each.timeline.start < 60 else POOR) for each in sliced(long)]
    reading = read(slices)
    first, *_, last = (each.expected_word_error_rate for each in reading.passages)
    assert first < reading.expected_word_error_rate < last


@pytest.mark.parametrize(("until", "has_rate"), [(30, True), (90, False)])
def test_unvalidated_passages_are_named_or_take_the_error_rate_away(long, until, has_rate):
    turned = replace(CLEAR, turn_degrees=25)
    reading = read(
        [replace(each, conditions=turned) if each.timeline.start < until else each for each in sliced(long)]
    )
    assert (reading.expected_word_error_rate is not None) == has_rate
    assert ("does not hold for" in reading.basis.detail) == has_rate
    assert reading.words[0].confidence < 0.5 < reading.words[-1].confidence


def test_a_second_face_matters_only_inside_the_time_range(long):
    crowded = replace(long, timeline=replace(long.timeline, gaps=(gap(21, 22, "face_not_chosen"),)))
    assert read(sliced(crowded), end=20).words
    with pytest.raises(InputError, match=r"At 21\.0 s: Several faces") as caught:
        read(sliced(crowded), end=21.5)
    assert caught.value.code == "face_not_chosen"


@given(st.lists(st.integers(1, 17), unique=True), st.integers(0, 600), st.integers(20, 700))
@settings(max_examples=25, derandomize=True, deadline=None)
def test_slices_join_into_the_clip_that_they_were_cut_from(cuts, first_hidden, length):
    clip = planted(". move five maps " * 10, noise=1, hidden=slice(first_hidden, first_hidden + length))
    joined = joined_clip([clip.between(*span) for span in pairwise([0, *sorted(cuts), 18])])
    assert joined.timeline.gaps == clip.timeline.gaps
    assert (np.diff(joined.timeline.edges) > 0).all()
    assert np.array_equal(
        joined.timeline.centres[joined.timeline.seen], clip.timeline.centres[clip.timeline.seen]
    )
    assert np.array_equal(joined.shortfalls[joined.timeline.seen], clip.shortfalls[clip.timeline.seen])


@pytest.mark.parametrize(
    ("duration", "span", "numbers"),
    [
        (3, (), [0]),
        (140, (), [0]),
        (360, (), [0, 1, 2]),
        (360, (130, 200), [1]),
        (360, (121, 239), [0, 1, 2]),
    ],
)
def test_only_the_parts_that_a_range_and_its_context_touch_are_scored(duration, span, numbers):
    assert list(parts_between(duration, *span)) == numbers


@pytest.mark.parametrize("start", [4.195, 4.2, 9])
def test_a_range_past_the_last_frame_is_refused(start):
    with pytest.raises(InputError, match=r"lasts 4\.2 s"):
        parts_between(4.2, start)
