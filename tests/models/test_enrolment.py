import numpy as np
import pytest

from tests.support.faults import padded, resized
from v2t_models.enrolment import study_takes
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.script import plain_script
from v2t_models.progress import unreported
from v2t_models.recipe import Recipe
from v2t_models.segmentation.cutting import takes_of
from v2t_models.segmentation.takes import Recording, Take
from v2t_models.synthetic.footage import write_video
from v2t_models.validation.folds import KEPT
from v2t_models.video.source import Video


def test_a_take_that_cannot_be_read_is_left_out_with_its_cause(drawn_face, footage, tmp_path):
    words = tuple(each.word for each in footage.words)
    far = np.pad(resized(footage.frames, 1 / 5), ((0, 0), (0, 40), (0, 40), (0, 0)), "edge")[:, :80, :96]
    takes = []
    for name, pictures in ("plain", footage.frames), ("far", far), ("slow", padded(footage.frames, 3)):
        write_video(tmp_path / f"{name}.mp4", pictures)
        takes.append(Recording(Video(tmp_path / f"{name}.mp4"), plain_script(words), name))
    _, left_out = study_takes(
        takes_of(takes, None)[0],
        drawn_face,
        lexicon_for(words),
        None,
        lambda *_: [],
        np.full(3, KEPT),
        Recipe(),
        unreported,
    )
    assert [(each.name, each.code) for each in left_out] == [
        ("far", "lips_too_small"),
        ("slow", "too_few_pictures"),
    ]


def test_a_stretch_of_a_recording_is_studied_as_the_same_clip_alone(drawn_face, footage, tmp_path):
    words, seconds = tuple(each.word for each in footage.words), len(footage.frames) / 25
    write_video(tmp_path / "clip.mp4", footage.frames)
    write_video(
        tmp_path / "tape.mp4", [*np.zeros_like(footage.frames[:24]), *footage.frames, footage.frames[0]]
    )
    clip, tape = (Recording(Video(tmp_path / f"{name}.mp4"), (), name) for name in ("clip", "tape"))
    takes = [
        Take(clip, words, 0, seconds),
        Take(tape, words, 0.95, 0.95 + seconds),
        Take(tape, words, 0.01, 0.02),
    ]
    (alone, stretch), (empty,) = study_takes(
        takes, drawn_face, lexicon_for(words), None, lambda *_: [], np.full(3, KEPT), Recipe(), unreported
    )
    assert stretch.sentence.timeline.edges == pytest.approx(alone.sentence.timeline.edges)
    assert np.corrcoef(stretch.sentence.features[:, 0], alone.sentence.features[:, 0])[0, 1] > 0.95
    assert (stretch.record.start, empty.code) == (0.95, "no_pictures")
