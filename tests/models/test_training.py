import hashlib
import json
import zipfile
from dataclasses import replace

import cv2
import numpy as np
import pytest

from v2t_models.errors import InputError
from v2t_models.faces.mesh import find_meshes
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.script import plain_script
from v2t_models.model_file import load_model, manifest_of, save_model
from v2t_models.reading import read
from v2t_models.recipe import Recipe, named_recipe
from v2t_models.synthetic.footage import draw_frames, write_video
from v2t_models.training import Recording, train
from v2t_models.validation.ladder import RUNGS
from v2t_models.video.source import Video


def test_a_saved_model_reads_as_the_original_does(drawn_model, drawn_corpus, tmp_path):
    save_model(drawn_model, tmp_path / "model")
    loaded, clip = load_model(tmp_path / "model"), drawn_corpus.test[0].path
    assert read(loaded, Video(clip)) == read(drawn_model, Video(clip))
    assert manifest_of(loaded) == manifest_of(drawn_model)
    first = hashlib.sha256(drawn_corpus.train[0].path.read_bytes()).hexdigest()
    assert manifest_of(loaded)["takes"][0]["sha256"] == first


def test_a_model_from_a_later_release_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "model", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="format 99"):
        load_model(tmp_path / "model")


def test_unusable_takes_are_named_and_training_repeats_exactly(drawn_takes, faceless_video, tmp_path):
    wordy = replace(drawn_takes[5], script=plain_script(["purple"] * 40), name="wordy")
    takes = [
        *drawn_takes[:4],
        Recording(Video(faceless_video), plain_script(("two",)), "wall"),
        wordy,
        replace(drawn_takes[1], name="again"),
    ]
    shares = []
    for name in "first", "second":
        model = train(
            takes, Recipe(effort=0.05), progress=shares.append if name == "first" else lambda _: None
        )
        save_model(model, tmp_path / name)
    assert [(each.name, each.code) for each in model.provenance.left_out] == [
        ("wall", "no_face"),
        ("wordy", "too_many_words"),
        ("again", "repeated_clip"),
    ]
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


def test_an_enrolment_with_no_face_says_so(faceless_video):
    with pytest.raises(InputError, match="wall: No face was found") as caught:
        train([Recording(Video(faceless_video), plain_script(("two",)), "wall")], named_recipe("default"))
    assert caught.value.code == "no_usable_enrolment"


def test_the_model_is_validated_on_the_ladder_with_takes_that_were_held_out(drawn_model):
    """The last rung leaves about as many legible words as a rung needs, so it may be left out."""
    rows = manifest_of(drawn_model)["validation"]["rows"]
    ladder = [(name, name != RUNGS[0]) for name in RUNGS]
    assert [(row["name"], row["simulated"]) for row in rows] in (ladder, ladder[:-1])
    assert (rows[0]["takes"], rows[0]["words"]) == (24, 96)
    assert rows[0]["word_error_rate"] < min(max(row["word_error_rate"] for row in rows), 0.3)
    assert rows[5]["conditions"]["pictures_per_second"] == pytest.approx(14, abs=1)


def test_the_mixtures_alone_make_a_model_too(drawn_takes, drawn_corpus, tmp_path):
    save_model(train(drawn_takes, named_recipe("phones")), tmp_path / "model")
    clip = drawn_corpus.test[0]
    reading = read(load_model(tmp_path / "model"), Video(clip.path), parse_jsgf(drawn_corpus.grammar))
    assert (reading.text, reading.basis.kind) == (" ".join(clip.words), "simulated")


def test_single_words_from_a_small_slow_silent_camera_are_enough(tmp_path):
    """Takes of about half a second at 15 a second, with no pause at either end, of a face 60 pixels wide."""
    words = ["move", "fetch", "watch", "three", "purple"]

    def take(number):
        footage = draw_frames([words[number % 5]], seed=number)
        said, (mesh,) = footage.words[0], find_meshes(footage.frames[0])
        shrink = np.array([[60 / mesh.box[2], 0, 300], [0, 60 / mesh.box[2], 200]])
        frames = footage.frames[(25 * np.arange(said.start, said.end, 1 / 15)).round().astype(int)]
        write_video(
            tmp_path / f"{number}.mp4", [cv2.warpAffine(frame, shrink, (640, 480)) for frame in frames], 15
        )
        return Recording(Video(tmp_path / f"{number}.mp4"), plain_script((said.word,)), str(number))

    model = train([take(number) for number in range(40)], Recipe(effort=0.5))
    assert model.provenance.left_out == ()
    grammar = parse_jsgf(f"public <word> = {' | '.join(words)};")
    assert [read(model, take(number).video, grammar).text for number in range(40, 45)] == words
