import numpy as np
import pytest

from v2t_models.faces.mesh import find_meshes
from v2t_models.synthetic.footage import draw_frames, write_video
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video

WORDS = "move", "five", "black", "shoes"
LIPS_IN_MESH = [61, 291, 0, 13, 14, 17]


@pytest.fixture(scope="module")
def footage():
    return draw_frames(WORDS, seed=1)


def test_the_seed_decides_the_frames(footage):
    assert np.array_equal(draw_frames(WORDS, seed=1).frames, footage.frames)
    assert draw_frames(WORDS, seed=2).words != footage.words


def test_the_generic_mesh_finds_the_face_and_follows_its_lips(footage):
    meshes = [find_meshes(frame) for frame in footage.frames]
    assert {len(found) for found in meshes} == {1}
    seen = np.array([found[0].points[LIPS_IN_MESH] for found in meshes])
    assert np.linalg.norm(seen - footage.lips, axis=2).mean() < 1.5
    for first, second in [(0, 1), (3, 4)]:
        spans = [np.linalg.norm(lips[:, first] - lips[:, second], axis=1) for lips in (seen, footage.lips)]
        assert np.corrcoef(spans)[0, 1] > 0.85


@pytest.mark.parametrize("rate", [25, 10])
def test_written_video_reads_back(tmp_path, footage, rate):
    frames = list(read_frames(Video(write_video(tmp_path / "clip.mp4", iter(footage.frames), rate))))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(len(footage.frames)) / rate)
    assert np.abs(np.array([frame.rgb for frame in frames], np.int16) - footage.frames).mean() < 4
