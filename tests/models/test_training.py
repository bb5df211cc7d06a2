import hashlib
import json
import zipfile
from dataclasses import replace

import pytest

from v2t_models.errors import InputError
from v2t_models.model_file import load_model, manifest_of, save_model
from v2t_models.reading import read
from v2t_models.recipe import named_recipe
from v2t_models.training import Take, train


def test_a_saved_model_reads_as_the_original_does(drawn_model, drawn_corpus, tmp_path):
    save_model(drawn_model, tmp_path / "model")
    loaded, clip = load_model(tmp_path / "model"), drawn_corpus.test[0].path
    assert read(loaded, clip) == read(drawn_model, clip)
    assert manifest_of(loaded) == manifest_of(drawn_model)
    first = hashlib.sha256(drawn_corpus.train[0].path.read_bytes()).hexdigest()
    assert manifest_of(loaded)["takes"][0]["sha256"] == first


def test_a_model_from_a_later_release_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "model", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="later release"):
        load_model(tmp_path / "model")


def test_unusable_takes_are_named_and_training_repeats_exactly(drawn_takes, faceless_video, tmp_path):
    wordy = replace(drawn_takes[0], words=("purple",) * 40, name="wordy")
    takes = [*drawn_takes[:4], Take(faceless_video, ("two",), "wall"), wordy]
    shares = []
    for name in "first", "second":
        model = train(
            takes, named_recipe("visemes"), progress=shares.append if name == "first" else lambda _: None
        )
        save_model(model, tmp_path / name)
    assert [(each.name, each.code) for each in model.provenance.left_out] == [
        ("wall", "no_face"),
        ("wordy", "too_many_words"),
    ]
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


def test_an_enrolment_with_no_face_says_so(faceless_video):
    with pytest.raises(InputError, match="wall: No face was found") as caught:
        train([Take(faceless_video, ("two",), "wall")], named_recipe("default"))
    assert caught.value.code == "no_usable_enrolment"
