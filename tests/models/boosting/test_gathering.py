import pytest

from v2t_models.boosting.scanner import Scanner
from v2t_models.language.lexicon import lexicon_for
from v2t_models.scoring import score_clip
from v2t_models.spotting.contest import term_of
from v2t_models.synthetic.footage import write_video
from v2t_models.video.source import Video


def test_a_trained_models_examples_teach_a_word_that_is_then_found_in_new_footage(
    drawn_model, footage, tmp_path
):
    write_video(tmp_path / "clip.mp4", footage.frames)
    clip = score_clip(drawn_model, Video(tmp_path / "clip.mp4"))
    term = term_of(drawn_model, "purple", lexicon_for(["purple"])["purple"])
    placings = Scanner(drawn_model, clip, clip.timeline.seen).alone([term])
    times = [clip.timeline.time_of(edge) for edge in placings.edges[:, placings.lead.argmax()]]
    said = next(word for word in footage.words if word.word == "purple")
    assert times == pytest.approx([said.start, said.end], abs=0.15)


def test_held_out_takes_keep_their_tracks_and_their_words_frames(drawn_model):
    assert drawn_model.rungs
    for rung in drawn_model.rungs:
        assert len(rung.word_at) == sum(len(take.clip.track) for take in rung.takes)
        assert all(take.clip.track.any() for take in rung.takes)
