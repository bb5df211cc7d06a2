"""A simulated camera: mount, optics, sensor and recorder, in the order that light meets them."""

import math
from dataclasses import dataclass
from fractions import Fraction

import av
import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.geometry import inverted, sampled, similarity, transformed
from v2t_models.tracking.landmarks import LIP_RINGS, VIEW_SIZE, FaceView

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
    quantiser: int
    """H.264's: 18 is clean, and each 6 more doubles the loss."""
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
        blur=0.8 * rng.random() ** 2,
        noise=10 * rng.random() ** 2,
        # A small face under heavy compression has no lips left to learn from.
        quantiser=round(rng.uniform(18, 23 + 10 * scale)),
        gamma=rng.lognormal(0, 0.2),
        gain=rng.uniform(0.6, 1.1),
        side_light=rng.normal(0, 0.3),
        pale_lips=rng.random() * (rng.random() < 0.2),
        roll=rng.normal(0, 0.08),
        shake=2 * rng.random() ** 3,
    )


class Recording:
    """One take going through one camera, picture by picture."""

    def __init__(self, camera: Camera, rng: np.random.Generator) -> None:
        self._camera, self._rng = camera, rng
        self._size = 2 * round(VIEW_SIZE[0] * camera.scale / 2), 2 * round(VIEW_SIZE[1] * camera.scale / 2)
        self._phase, self._tick = rng.random(), -1
        self._light = np.linspace(
            1 - camera.side_light, 1 + camera.side_light, self._size[0], dtype=np.float32
        )
        self._response = (255 * camera.gain * np.linspace(0, 1, 256) ** camera.gamma).astype(np.float32)
        self._encoder = _encoder(self._size, camera.quantiser)
        self._decoder = av.CodecContext.create("h264", "r")
        self._decoder.thread_count = 1

    def keeps(self, time: float) -> bool:
        """Whether the camera takes a picture at this time. Ask once for each frame, in order."""
        earlier, self._tick = self._tick, int(time * self._camera.rate + self._phase)
        return self._tick != earlier

    def picture(self, view: FaceView) -> tuple[Image, Floats]:
        """What a viewer of the recording would see, and where the landmarks truly are in it."""
        camera, rng = self._camera, self._rng
        middle = (np.array(self._size) - 1) / 2
        to_view = similarity(1 / camera.scale, camera.roll, middle, _CENTRE + rng.normal(0, camera.shake, 2))
        scene = _with_pale_lips(view, camera.pale_lips) if camera.pale_lips else view.picture
        picture = self._recorded(self._sensed(sampled(scene, to_view, self._size)))
        return picture, transformed(inverted(to_view), view.shape)

    def _sensed(self, grey: Image) -> Image:
        camera = self._camera
        light = cv2.GaussianBlur(cv2.LUT(grey, self._response), (0, 0), 0.1 + camera.blur) * self._light
        light += self._rng.standard_normal(light.shape, np.float32) * np.float32(camera.noise)
        return light.clip(0, 255).astype(np.uint8)

    def _recorded(self, grey: Image) -> Image:
        planes = np.vstack([grey, np.full((len(grey) // 2, grey.shape[1]), 128, np.uint8)])
        frame = av.VideoFrame.from_ndarray(planes, format="yuv420p")
        frame.pts = self._tick
        (packet,) = self._encoder.encode(frame)
        (decoded,) = self._decoder.decode(packet)
        return decoded.to_ndarray()[: len(grey)]


def _with_pale_lips(view: FaceView, amount: float) -> Image:
    """Lips are dark only in green and blue light. In near infrared they are nearly as pale as skin."""
    lips = np.zeros_like(view.picture)
    cv2.fillPoly(
        lips, [np.rint(16 * view.shape[ring]).astype(np.int32) for ring in LIP_RINGS], 255, cv2.LINE_AA, 4
    )
    lighter = cv2.multiply(view.picture, cv2.GaussianBlur(lips, (5, 5), 1), scale=0.25 * amount / 255)
    return cv2.add(view.picture, lighter)


def _encoder(size: tuple[int, int], quantiser: int) -> av.VideoCodecContext:
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height = size
    encoder.pix_fmt, encoder.time_base, encoder.thread_count = "yuv420p", Fraction(1, 25), 1
    encoder.options = {"qp": str(quantiser), "preset": "veryfast", "tune": "zerolatency"}
    return encoder
