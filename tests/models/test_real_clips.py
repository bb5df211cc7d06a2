"""The reader on GRID. Words are scored only on the train list: the test list is kept for reporting."""

import pytest

from v2t_models.evaluation.corpus import load_corpus
from v2t_models.evaluation.scoring import score
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.lexicon import lexicon_for
from v2t_models.reading import read
from v2t_models.recipe import named_recipe
from v2t_models.recognition.hearing import Listener
from v2t_models.training import train
from v2t_models.video.sound import read_sound
from v2t_models.video.source import Video


@pytest.fixture(scope="module")
def corpus(real_corpus):
    return load_corpus(real_corpus)


@pytest.fixture(scope="module")
def reader(corpus):
    model = train(
        [clip.recording() for clip in corpus.train[:100]],
        named_recipe("word-phones"),
    )
    return lambda path: read(model, Video(path), parse_jsgf(corpus.grammar))


def test_held_out_clips_are_read(corpus, reader):
    clips = corpus.train[-40:]
    assert (
        score([clip.words for clip in clips], [reader(clip.path).text.split() for clip in clips]).error_rate
        < 0.2
    )


def test_blank_frames_are_a_gap(real_corpus, reader):
    (gap,) = reader(real_corpus / "originals" / "bbizzn.mpg").gaps
    assert (gap.start, gap.end, gap.reason) == (0, 0.48, "no_face")


def test_a_mouth_smeared_by_damage_gives_no_words(real_corpus, reader):
    reading = reader(real_corpus / "originals" / "pbio7a.mpg")
    assert (reading.outcome, reading.words) == ("unreadable", ())
    assert sum(gap.end - gap.start for gap in reading.gaps) == pytest.approx(3)


def test_a_clip_of_74_frames_is_read_whole(real_corpus, reader):
    reading = reader(real_corpus / "originals" / "lrae3s.mpg")
    assert (reading.duration, reading.gaps, len(reading.words)) == (2.96, (), 6)


def test_a_damaged_stream_is_read_to_its_end(real_corpus, reader):
    assert reader(real_corpus / "originals" / "s4_bbaf2a.mpg").duration == 3


def test_the_sound_gives_the_corpus_timings(corpus):
    clip = corpus.train[0]
    heard = Listener(lexicon_for(clip.words)).align(read_sound(Video(clip.path), 0, 3), clip.words)
    rows = [line.split() for line in clip.path.with_suffix(".align").read_text().splitlines()]
    ends = [int(end) / 25000 for _, end, word in rows if word not in ("sil", "sp")]
    assert [word.edges[-1] for word in heard] == pytest.approx(ends, abs=0.12)


def test_sound_that_cannot_hold_the_words_does_not_upset_the_next_take(corpus):
    clip = corpus.train[0]
    listener, sound = Listener(lexicon_for(clip.words)), read_sound(Video(clip.path), 0, 3)
    before = listener.align(sound, clip.words)
    for length in 1, 300, 3000:
        assert listener.align(sound[:length], clip.words) is None
    assert [word.edges.tolist() for word in listener.align(sound, clip.words)] == [
        word.edges.tolist() for word in before
    ]
