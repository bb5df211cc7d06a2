"""Finding faces with no generic model: the person's mean view is the detector, and their AAM the mesh.

Both are coarse, and their limits are loose, so that other people's faces are found too and count as a crowd.
Nothing here tells one person from another.
"""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image, Picture
from v2t_models.faces.mesh import is_among
from v2t_models.fitting.face_aam import FaceAam
from v2t_models.fitting.inverse_compositional import Pyramid
from v2t_models.geometry import box_around, inverted, sampled, similarity, transformed
from v2t_models.results import Box
from v2t_models.tracking.landmarks import TRACKED, Match
from v2t_models.tracking.tracker import Tracker, pyramid_of, track
from v2t_models.video.planes import grey_part

_SHRINK = 5
"""Pixels of the view for each of the template."""
_SMALLEST, _STEP = 0.25, 1.17
"""Sizes of face, as pixels of the frame for each of the view. The smallest has about four pixels of lip."""
_ROLLS = 0.0, -0.3, 0.3
_LIKELY = 0.45
"""The least correlation with the template."""
_CANDIDATES = 12
"""The most places that are tried in one picture, besides those on a face that has been found."""
_FLAT = 3.0
"""Grey levels. Fainter detail is noise."""
_CONTRAST = 50
"""Grey levels, to which detail is stretched."""
_FACE_LIKE = 0.42
"""The least correlation with the mean view once shape is taken out. Clutter is under it, strangers over."""


def matches_in(
    tracker: Tracker, picture: Picture, known: Sequence[Match] = (), box: Box | None = None
) -> list[Match]:
    """Every face that is not `known`, in the whole picture or about the size and place of `box`."""
    found, tries = list(known), 0
    for _, start in sorted(_candidates(tracker, picture, box), key=lambda each: -each[0]):
        if tries < _CANDIDATES and not is_among(box_around(start), found):
            match = match_near(tracker, picture, track(tracker, picture, start).view.frame_shape)
            if match and not is_among(match.box, found):
                found.append(match)
            else:
                tries += 1
    return found[len(known) :]


def match_near(tracker: Tracker, picture: Picture, start: Floats) -> Match | None:
    """The face at about the landmarks `start`, or None if what is there is not like a face.

    The AAM is fitted afresh from the tracker's landmarks. Only the mean appearance judges the result,
    because the model's modes can imitate almost any smooth patch.
    """
    assert tracker.aam
    assert tracker.template is not None
    view = track(tracker, picture, start[:TRACKED]).view
    pyramid = pyramid_of(view.picture)
    shape = tracker.aam.whole.fit(pyramid, tracker.aam.completed(view.shape))
    seen = _pattern(tracker.aam, pyramid, shape)
    usual = _pattern(tracker.aam, pyramid_of(tracker.template), tracker.aam.completed(tracker.shapes.mean))
    if not seen @ usual / len(seen) >= _FACE_LIKE:
        return None
    return Match(transformed(view.to_frame, np.vstack([view.shape, shape[TRACKED:]])))


def _pattern(aam: FaceAam, pyramid: Pyramid, shape: Floats) -> Floats:
    level = aam.whole.levels[-1]
    return level.sampler.texture(_detail(pyramid[level.halvings]), shape / 2**level.halvings)


def _candidates(tracker: Tracker, picture: Picture, box: Box | None) -> Iterator[tuple[float, Floats]]:
    """The peaks of correlation with the template, at every size and roll, each with its landmarks."""
    grey = grey_part(picture)
    templates = [_template(tracker, roll) for roll in _ROLLS]
    height, width = templates[0][0].shape
    face = _SHRINK * max(height, width)
    least, most, corner = _SMALLEST, min(grey.shape) / face, np.zeros(2, int)
    if box:
        side = max(box[2:])
        corner = np.maximum(np.subtract(box[:2], side / 2), 0).astype(int)
        grey = grey[corner[1] : int(box[1] + 1.5 * side), corner[0] : int(box[0] + 1.5 * side)]
        least, most = max(least, 0.4 * side / face), 1.3 * side / face
    for scale in least * _STEP ** np.arange(math.ceil(math.log(most / least, _STEP))):
        size = np.rint(np.divide(grey.shape[::-1], scale * _SHRINK)).astype(int)
        if size[0] < width or size[1] < height:
            return
        detail = _detail(cv2.resize(grey, size.tolist(), interpolation=cv2.INTER_AREA))
        # OpenCV's own normalisation gives a perfect score to a flat patch, such as a black border.
        power = cv2.blur(detail * detail, (width, height), anchor=(0, 0))[: 1 - height, : 1 - width]
        norms = np.sqrt((power + _FLAT**2) * width * height)
        for template, shape in templates:
            scores = cv2.matchTemplate(detail, template, cv2.TM_CCORR) / norms
            peaks = (scores >= _LIKELY) & (scores == cv2.dilate(scores, np.ones((5, 5), np.uint8)))
            for row, column in np.argwhere(peaks):
                start = (np.add(shape, (column, row)) + 0.5) * grey.shape[::-1] / size - 0.5 + corner
                yield float(scores[row, column]), start


def _template(tracker: Tracker, roll: float) -> tuple[Floats, Floats]:
    """The mean view from brows to chin, small, rolled and of unit length; and the tracked landmarks in it."""
    assert tracker.template is not None
    mean, margin = tracker.shapes.mean, 4
    inner = np.ceil(np.add(np.ptp(mean, axis=0), (8, 14)) / _SHRINK).astype(int)
    centre = (mean.min(axis=0) + mean.max(axis=0)) / 2 - (0, 7)
    width, height = (inner + 2 * margin).tolist()
    to_view = similarity(_SHRINK, roll, np.array([width - 1, height - 1]) / 2, centre)
    detail = _detail(sampled(tracker.template, to_view, (width, height)))[margin:-margin, margin:-margin]
    detail -= detail.mean()
    return detail / (np.linalg.norm(detail) + 1), transformed(inverted(to_view), mean) - margin


def _detail(grey: Image) -> Floats:
    """Without the light's slow changes, and with strong edges, such as the head's outline, held back."""
    levels = grey.astype(np.float32)
    fine = cv2.GaussianBlur(levels, (3, 3), 0.6) - cv2.GaussianBlur(levels, (9, 9), 2)
    detail: Floats = _CONTRAST * fine / np.sqrt(cv2.blur(fine * fine, (7, 7)) + np.float32(_FLAT**2))
    return detail
