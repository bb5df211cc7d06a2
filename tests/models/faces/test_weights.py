import shutil

import pytest

from v2t_models.faces import weights


@pytest.fixture
def offline_folder(tmp_path, monkeypatch):
    folder = shutil.copytree(weights.face_model_folder(), tmp_path / "models")
    monkeypatch.setenv(weights.FOLDER_SETTING, str(folder))
    return folder


def test_the_setting_names_the_folder(offline_folder):
    assert weights.face_model_folder() == offline_folder


def test_an_altered_file_is_refused_by_name(offline_folder):
    (offline_folder / weights.MESH).write_bytes(b"something else")
    with pytest.raises(weights.FaceModelsUnavailableError, match=weights.MESH):
        weights.face_model_folder()
