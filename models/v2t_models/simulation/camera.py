"""A simulated camera: mount, optics, sensor and recorder, in the order that light meets them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import av
import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.geometry import inverted, sampled, similarity, transformed
from v2t_models.tracking.follow import TrackedFrame
from v2t_models.tracking.landmarks import LIP_RINGS, VIEW_SIZE, FaceView
from v2t_models.tracking.tracker import Tracker, track

LARGEST_SCALE = 1.15
_CENTRE = (np.array(VIEW_SIZE) - 1) / 2


@dataclass(frozen=True)
class Camera:
    scale: float
    """Its pixels for each pixel of the face's view."""
    rate: float
    """The most pictures a second that it keeps."""
    blur: float
    """Its own pixels."""
    noise: float
    """Grey levels."""
    rate_factor: int
    """x264's: 18 is clean, and each 6 more doubles the loss."""
    live: bool = False
    """Whether the encoder must do without later pictures, as most recorders' do."""
    gamma: float = 1.0
    gain: float = 1.0
    side_light: float = 0.0
    """How much brighter one edge of the view is than the middle."""
    pale_lips: float = 0.0
    """How far the lips fade into the skin, as they do in infrared or under a red cast. Nothing else of colour
    survives the change to grey."""
    roll: float = 0.0
    shake: float = 0.0
    """Pixels of the view."""


def random_camera(rng: np.random.Generator) -> Camera:
    """From nearly clean down to a little past the papers' limit of four pixels of lip."""
    scale = math.exp(rng.uniform(math.log(0.3), math.log(LARGEST_SCALE)))
    return Camera(
        scale=scale,
        rate=float(rng.choice([8, 10, 12, 15, 20, 30], p=[0.05, 0.12, 0.18, 0.15, 0.05, 0.45])),
        blur=0.7 * rng.random() ** 3,
        # A small face under heavy noise or compression has no lips left to learn from.
        noise=(3 + 10 * scale) * rng.random() ** 1.3,
        rate_factor=round(rng.uniform(19 + 3 * scale, 25 + 9 * scale)),
        live=rng.random() < 0.3,
        gamma=rng.lognormal(0, 0.2),
        gain=rng.uniform(0.45, 1.1),
        side_light=rng.normal(0, 0.35),
        pale_lips=rng.random() * (rng.random() < 0.2),
        roll=rng.normal(0, 0.08),
        shake=2 * rng.random() ** 3,
    )


def filmed(
    frames: Sequence[TrackedFrame], camera: Camera, tracker: Tracker, rng: np.random.Generator
) -> list[TrackedFrame]:
    """The frames that the camera keeps, as the tracker finds them in its recording."""
    phase = rng.random()
    ticks = [int(frame.time * camera.rate + phase) for frame in frames]
    kept = [frames[place] for place in np.unique(ticks, return_index=True)[1].tolist()]
    seen = [(frame.time, frame.view) for frame in kept if frame.view]
    if not seen:
        return []
    scenes, shapes = zip(*(_framed(view, camera, rng) for _, view in seen), strict=True)
    pictures = _recorded(_sensed(scenes, camera, rng), camera)
    return [
        TrackedFrame(time, replace(track(tracker, picture, shape).view, facing=view.facing))
        for (time, view), picture, shape in zip(seen, pictures, shapes, strict=True)
    ]


def _framed(view: FaceView, camera: Camera, rng: np.random.Generator) -> tuple[Image, Floats]:
    """What falls on the sensor, and where the landmarks truly are in it."""
    size = 2 * round(VIEW_SIZE[0] * camera.scale / 2), 2 * round(VIEW_SIZE[1] * camera.scale / 2)
    middle = (np.array(size) - 1) / 2
    to_view = similarity(1 / camera.scale, camera.roll, middle, _CENTRE + rng.normal(0, camera.shake, 2))
    scene = _with_pale_lips(view, camera.pale_lips) if camera.pale_lips else view.picture
    return sampled(scene, to_view, size), transformed(inverted(to_view), view.shape)


def _sensed(scenes: Sequence[Image], camera: Camera, rng: np.random.Generator) -> Image:
    response = (255 * camera.gain * np.linspace(0, 1, 256) ** camera.gamma).astype(np.float32)
    light: Floats = np.array(
        [cv2.GaussianBlur(cv2.LUT(scene, response), (0, 0), 0.1 + camera.blur) for scene in scenes]
    )
    light *= np.linspace(1 - camera.side_light, 1 + camera.side_light, light.shape[2], dtype=np.float32)
    light += rng.standard_normal(light.shape, np.float32) * np.float32(camera.noise)
    return light.clip(0, 255).astype(np.uint8)


def _recorded(pictures: Image, camera: Camera) -> list[Image]:
    """(pictures, height, width), through a real H.264 encoder and back."""
    _, height, width = pictures.shape
    encoder, decoder = av.CodecContext.create("libx264", "w"), av.CodecContext.create("h264", "r")
    encoder.width, encoder.height, encoder.pix_fmt = width, height, "yuv420p"
    encoder.framerate = Fraction(round(min(max(camera.rate, 1), 25)))
    encoder.time_base, encoder.thread_count, decoder.thread_count = 1 / encoder.framerate, 1, 1
    # x264's fastest look-ahead code gives other bytes on every run, which `cpu-independent` prevents.
    options = {"crf": str(camera.rate_factor), "preset": "veryfast", "x264-params": "cpu-independent=1"}
    encoder.options = options | ({"tune": "zerolatency"} if camera.live else {})
    packets, colour = [], np.full((height // 2, width), 128, np.uint8)
    for number, grey in enumerate(pictures):
        frame = av.VideoFrame.from_ndarray(np.vstack([grey, colour]), format="yuv420p")
        frame.pts = number
        packets += encoder.encode(frame)
    decoded = (
        frame for packet in [*packets, *encoder.encode(None), None] for frame in decoder.decode(packet)
    )
    return [frame.to_ndarray()[:height] for frame in decoded]


def _with_pale_lips(view: FaceView, amount: float) -> Image:
    """Lips are dark only in green and blue light. In near infrared they are nearly as pale as skin."""
    lips = np.zeros_like(view.picture)
    cv2.fillPoly(
        lips, [np.rint(16 * view.shape[ring]).astype(np.int32) for ring in LIP_RINGS], 255, cv2.LINE_AA, 4
    )
    lighter = cv2.multiply(view.picture, cv2.GaussianBlur(lips, (5, 5), 1), scale=0.25 * amount / 255)
    return cv2.add(view.picture, lighter)
