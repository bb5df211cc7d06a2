"""A few frames for a report: each whole, then its face and its mouth, enlarged with no smoothing."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw

from v2t.clips.videos import indexed
from v2t.exports.dossier import Dossier
from v2t.exports.faces import route_of
from v2t.exports.findings import Look
from v2t.exports.report.blocks import Still
from v2t.exports.writing import elapsed
from v2t.runtime import Runtime
from v2t_models.arrays import Floats
from v2t_models.arrays import Image as Pixels
from v2t_models.errors import InputError
from v2t_models.faces.mesh import Mesh, find_meshes, mesh_in
from v2t_models.faces.weights import has_face_models
from v2t_models.geometry import centre_of
from v2t_models.results import Box
from v2t_models.video.frames import frame_at
from v2t_models.video.source import Video

_COUNT = 3
_SIDE = 480
"""Pixels from the top of each picture to its bottom."""
_LIPS = [0, 17, 61, 291]
"""The mesh's top, bottom and corners."""


def stills_of(runtime: Runtime, dossier: Dossier) -> Iterator[Still]:
    for look, moments in groupby(_moments(dossier), key=lambda moment: moment[0]):
        route = route_of(runtime, look)
        name = f"{dossier.clip_names[look.clip.id]}, frame" if len(dossier.clips) > 1 else "Frame"
        with indexed(runtime, look.clip) as video:
            for _, time in moments:
                number = video.index.frames_of(time, time)[0]
                with suppress(InputError):  # A damaged frame.
                    jpegs, shows = _pictures(video, number, look, route.box_at(video.index.times[number]))
                    yield Still(jpegs, f"{name} {number:,}, at {elapsed(video.index.times[number])}. {shows}")


def _moments(dossier: Dossier) -> list[tuple[Look, float]]:
    """The best hits, or moments spread evenly over the words or the stretch. None is picked for clarity."""
    marks, shares = dossier.marks, [(place + 0.5) / _COUNT for place in range(_COUNT)]
    if not marks:
        looks = [dossier.looks[int(share * len(dossier.looks))] for share in shares]
        return [
            (look, look.reach.start + share * (look.reach.end - look.reach.start))
            for look, share in zip(looks, shares, strict=True)
        ]
    places = (
        range(min(_COUNT, len(marks))) if dossier.kind == "search" else {int(s * len(marks)) for s in shares}
    )
    return [(dossier.look_at(marks[place]), marks[place].middle) for place in sorted(places)]


def _pictures(video: Video, number: int, look: Look, chosen: Box | None) -> tuple[list[bytes], str]:
    rgb = frame_at(video, number).rgb
    mesh = _mesh(rgb, chosen) if has_face_models() and (chosen or not look.face_ids) else None
    picture, box = Image.fromarray(rgb), chosen or (mesh.box if mesh else None)
    whole = picture.resize((round(picture.width * _SIDE / picture.height), _SIDE))
    if box is None:
        return [_jpeg(whole)], "The whole frame. No face is marked, as none could be singled out in it."
    (x, y, width, height), side = np.multiply(box, _SIDE / picture.height).tolist(), 1.4 * max(box[2:])
    ImageDraw.Draw(whole).rectangle((x, y, x + width, y + height), outline="#ffd400", width=4)
    pictures = [whole, _enlarged(picture, centre_of(box), side, side)]
    face = "the chosen face" if chosen else "the only face found"
    if mesh is None:
        return list(map(_jpeg, pictures)), f"The whole frame, and {face}."
    pictures.append(_enlarged(picture, mesh.points[_LIPS].mean(axis=0), side * 0.42, side * 0.3))
    return list(map(_jpeg, pictures)), f"The whole frame, {face}, and its mouth. Nothing is enhanced."


def _mesh(rgb: Pixels, chosen: Box | None) -> Mesh | None:
    if chosen:
        return mesh_in(rgb, chosen)
    found = find_meshes(rgb)
    return found[0] if len(found) == 1 else None


def _enlarged(picture: Image.Image, centre: Floats, width: float, height: float) -> Image.Image:
    x, y = centre.tolist()
    crop = picture.crop((x - width / 2, y - height / 2, x + width / 2 + 1, y + height / 2 + 1))
    method = Image.Resampling.NEAREST if crop.height < _SIDE else Image.Resampling.BOX
    return crop.resize((round(_SIDE * width / height), _SIDE), method)


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(jpeg := BytesIO(), "JPEG", quality=90)
    return jpeg.getvalue()
