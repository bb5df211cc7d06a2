"""The drawn talker, rendered at other angles and read from files."""

from dataclasses import replace

import pytest

from v2t_models.errors import InputError
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.model_file import load_model, manifest_of, save_model
from v2t_models.playback.mouth_track import mouth_track
from v2t_models.reading import read
from v2t_models.scoring import score_slices
from v2t_models.segmentation.takes import Take
from v2t_models.synthetic.footage import write_video
from v2t_models.video.frames import Frame, read_frames
from v2t_models.video.source import Video
from v2t_models.views.paired import Pair, paired_views
from v2t_models.views.rendering import Viewpoint, rendered_frames

SAID = "show two purple boats"
SIDE = Viewpoint(33, 0, relief=1.1, distance=10)


def filmed(path, pictures):
    write_video(path, pictures)
    return Video(path)


def turned(pictures, viewpoint=SIDE):
    frames = (Frame(number / 25, rgb) for number, rgb in enumerate(pictures))
    return [frame.rgb for frame in rendered_frames(frames, viewpoint)]


@pytest.fixture(scope="module")
def side(footage, tmp_path_factory):
    return filmed(tmp_path_factory.mktemp("views") / "side.mp4", turned(footage.frames))


@pytest.fixture(scope="module")
def model(drawn_model):
    """With half of its kit, which halves the time."""
    return replace(drawn_model, kit=drawn_model.kit[::2])


@pytest.fixture(scope="module")
def grammar(drawn_corpus):
    return parse_jsgf(drawn_corpus.grammar)


@pytest.fixture(scope="module")
def pairs(drawn_takes, tmp_path_factory):
    """The second camera started ten frames earlier."""
    folder, made = tmp_path_factory.mktemp("pairs"), []
    for recording in drawn_takes[:6]:
        pictures = turned([frame.rgb for frame in read_frames(recording.video)])
        made.append(Pair(recording, filmed(folder / f"{len(made)}.mp4", pictures[:1] * 10 + pictures)))
    return made


def learned(model, pairs):
    takes = [Take(pair.recording, (), 0, pair.recording.video.index.duration) for pair in pairs]
    return paired_views(pairs, takes, model.face, 0)


def test_a_turned_face_is_read_through_a_rendered_view_and_is_not_validated(model, side, grammar):
    result = read(model, side, grammar)
    (mapping,) = result.conditions.mappings
    assert (result.text, mapping.source) == (SAID, "rendered")
    assert (result.conditions.yaw_degrees, result.conditions.turn_degrees) == pytest.approx((33, 33), abs=9)
    assert (result.basis.kind, result.expected_word_error_rate) == ("none", None)
    assert max(word.confidence for word in result.words) <= 0.45


def test_a_turned_mouth_is_shown_as_its_view_tracks_it(model, side):
    mouths = mouth_track(side, 0, model)
    assert [(each.frame, each.by_model) for each in mouths] == [
        (n, True) for n in range(len(side.index.times))
    ]
    assert mouths != mouth_track(side, 0, replace(model, kit=()))


def test_the_mapping_starts_where_the_head_turns(model, footage, side, grammar, tmp_path):
    video = filmed(tmp_path / "both.mp4", [*footage.frames, *(frame.rgb for frame in read_frames(side))])
    front, aside = score_slices(model, video)
    assert (len(front.conditions.mappings), len(aside.conditions.mappings)) == (0, 1)
    assert front.timeline.end == aside.timeline.start == pytest.approx(len(footage.frames) / 25, abs=0.4)
    result = read(model, video, grammar)
    assert (result.text, result.basis.kind) == (f"{SAID} {SAID}", "none")


def test_a_view_that_cannot_be_learned_is_refused(model, side, grammar):
    result = read(replace(model, kit=model.kit[:1]), side, grammar)
    assert (result.text, result.reason.code) == ("", "turned_away")


def test_real_pairs_give_a_view_that_is_saved_and_preferred(model, pairs, side, grammar, tmp_path):
    save_model(replace(model, paired_views=learned(model, pairs)), tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    (listed,) = manifest_of(loaded)["paired_views"]
    assert [pair["offset"] for pair in listed["pairs"]] == pytest.approx([0.4] * len(pairs), abs=0.02)
    result = read(loaded, side, grammar)
    assert (result.text, result.basis.kind) == (SAID, "none")
    assert [each.source for each in result.conditions.mappings] == ["paired"]


def test_pairs_that_teach_nothing_are_refused_by_name(model, pairs):
    first = pairs[0]
    for pair, code, cause in [
        (replace(first, video=pairs[1].video), "pair_mismatch", "do not move together"),
        (replace(first, offset=60), "pair_mismatch", "Check the offset"),
        (replace(first, video=first.recording.video), "unusable_pair", "same angle"),
        (first, "unusable_pair", "under 10 s"),
    ]:
        with pytest.raises(InputError, match=f"{first.recording.name}.*{cause}") as caught:
            learned(model, [pair])
        assert caught.value.code == code
