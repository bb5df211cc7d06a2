import cv2
import numpy as np
import pytest
from sklearn.datasets import load_sample_image

from tests.support.footage import pictures_of
from tests.support.scenes import pasted, spans, stranger, surveyed
from v2t_models.faces.mesh import find_meshes
from v2t_models.faces.survey import survey
from v2t_models.video.source import Video


def test_the_mesh_lies_on_the_lips(footage):
    (mesh,) = find_meshes(footage.frames[20])
    assert np.abs(mesh.points[[61, 291, 0, 13, 14, 17]] - footage.lips[20]).mean() < 2


def test_a_small_face_in_a_large_frame_is_found_once(footage):
    frame, face = np.full((1080, 1920, 3), 90, np.uint8), footage.frames[0]
    frame[700 : 700 + face.shape[0], 1100 : 1100 + face.shape[1]] = face
    (mesh,) = find_meshes(frame)
    np.testing.assert_allclose(mesh.points[0], footage.lips[0, 2] + (1100, 700), atol=3)


def test_each_face_has_its_own_track(footage, tmp_path):
    late = footage.frames.copy()
    late[:23] = 90
    left, right = faces = surveyed(tmp_path, np.concatenate([footage.frames, late], axis=2))
    assert spans(faces) == [(0, len(late) - 1), (23, len(late) - 1)]
    assert left.track.box[0] < late.shape[2] < right.track.box[0]
    assert left.track.lip_height_px == pytest.approx(footage.lips[0, 5, 1] - footage.lips[0, 2, 1], abs=3)
    assert left.reason is right.reason is None


def test_a_wall_has_no_faces(faceless_video):
    assert survey(Video(faceless_video)) == ()


def test_a_small_face_that_comes_late_is_the_only_track_on_a_busy_background(footage, tmp_path):
    background = cv2.resize(load_sample_image("china.jpg"), (1920, 1080))
    pictures = [background.copy() for _ in range(25)]
    for picture, rgb in zip(pictures[8:], footage.frames, strict=False):
        picture[900:984, 1700:1812] = pasted((112, 84), (rgb, 0, 0, 0.35))
    (face,) = surveyed(tmp_path, pictures)
    assert spans([face]) == [(8, 24)]
    assert face.track.box[2] < 42


def test_the_thumbnail_shows_the_face_and_the_pose_has_its_signs(footage, tmp_path):
    clockwise = cv2.getRotationMatrix2D((160, 120), -20, 1)
    (face,) = surveyed(tmp_path, [cv2.warpAffine(footage.frames[0], clockwise, (320, 240))] * 15)
    thumbnail = cv2.cvtColor(cv2.imdecode(np.frombuffer(face.thumbnail, np.uint8), 1), cv2.COLOR_BGR2RGB)
    assert thumbnail.shape == (160, 160, 3)
    assert len(find_meshes(thumbnail)) == 1
    assert 0 <= face.thumbnail_time <= face.track.end
    assert face.pose.roll == pytest.approx(20, abs=5)
    assert len(face.track.sightings) == 2


@pytest.mark.parametrize(("shift", "angle", "sign"), [((1, 0), "yaw", 1), ((0, 1), "pitch", -1)])
def test_a_face_looks_the_way_that_its_nose_has_moved(footage, tmp_path, shift, angle, sign):
    rows, columns = np.indices((240, 320), np.float32)
    x, y = footage.lips[0, 2] - (0, 25)
    bulge = 12 * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / 3000).astype(np.float32)
    turned = cv2.remap(footage.frames[0], columns - shift[0] * bulge, rows - shift[1] * bulge, 1)
    (level,), (moved,) = (surveyed(tmp_path, [rgb] * 5) for rgb in (footage.frames[0], turned))
    assert sign * (getattr(moved.pose, angle) - getattr(level.pose, angle)) > 3


def resized(pictures, *scales):
    for scale in scales:
        pictures = [
            cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) for rgb in pictures
        ]
    return pictures


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda pictures: resized(pictures, 0.2), "lips_too_small"),
        (lambda pictures: resized(pictures, 0.2, 5), "lips_too_small"),
        (lambda pictures: np.repeat(pictures[::6], 6, axis=0), "too_few_pictures"),
        (lambda pictures: pictures[:8], "too_brief"),
    ],
)
def test_an_unreadable_face_has_its_reason(footage, tmp_path, spoil, code):
    (face,) = surveyed(tmp_path, spoil(footage.frames))
    assert face.reason.code == code
    assert face.reason.measured.value < face.reason.measured.limit


@pytest.mark.parametrize("blanks", [0, 12])
def test_a_cut_to_another_person_in_the_same_place_ends_the_track(footage, tmp_path, blanks):
    own, blank = footage.frames[:17], np.full_like(footage.frames[:blanks], 128)
    faces = surveyed(tmp_path, [*own, *blank, *stranger(own[::-1])])
    assert spans(faces) == [(0, 16), (17 + blanks, 33 + blanks)]


def test_a_dissolve_ends_the_track(footage, tmp_path):
    own = footage.frames[:45]
    shares = np.interp(np.arange(45), [10, 35], [0, 1])[:, None, None, None]
    faces = surveyed(tmp_path, (own * (1 - shares) + stranger(own) * shares).astype(np.uint8))
    assert spans(faces)[0][1] < 28 < spans(faces)[-1][1]


def test_jump_cuts_blank_frames_and_a_hand_leave_one_track(footage, tmp_path):
    first, second = footage.frames[:20], (np.roll(footage.frames[:40], 15, axis=2) * 0.7).astype(np.uint8)
    for step, picture in enumerate(second[10:30]):
        cv2.ellipse(picture, (16 * step, 140), (40, 60), 0, 0, 360, (150, 120, 100), -1)
    (face,) = surveyed(tmp_path, [*first, *second, *np.zeros_like(first[:9]), *first])
    assert spans([face]) == [(0, 88)]
    assert [round(each.time * 25) for each in face.track.sightings if each.resumed][-1] == 69


def test_even_twins_are_not_swapped_as_they_cross(footage, tmp_path):
    head = footage.frames[0, 20:210, 95:225]
    pictures = [pasted((640, 200), (head, 10 * n, 0, 1), (head, 500 - 10 * n, 0, 1)) for n in range(51)]
    faces = surveyed(tmp_path, pictures)
    assert [start for start, _ in spans(faces)].count(0) == [end for _, end in spans(faces)].count(50) == 2
    for face in faces:
        steps = np.diff([each.box[0] for each in face.track.sightings])
        assert (steps > -5).all() or (steps < 5).all()
    assert spans(faces)[0][1] < 25


def test_even_a_twin_who_comes_out_where_a_face_went_in_has_a_new_track(footage, tmp_path):
    head, pillar = footage.frames[0, 20:210, 95:225], np.zeros((200, 200, 3), np.uint8)
    going = [pasted((480, 200), (head, 8 * n, 0, 1), (pillar, 280, 0, 1)) for n in range(38)]
    (_, lost), (found, _) = spans(surveyed(tmp_path, going + going[::-1]))
    assert lost < 38 < found


def test_real_talkers_joined_end_to_end_each_have_one_track(real_corpus, tmp_path):
    clips = [pictures_of(path)[30:47] for path in sorted((real_corpus / "others").glob("*.mpg"))]
    faces = surveyed(tmp_path, np.concatenate(clips))
    assert [(start // 17, end // 17) for start, end in spans(faces)] == [(n, n) for n in range(len(clips))]
