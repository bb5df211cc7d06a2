"""The simulated cameras that every model is validated on. Each fault appears alone and with the others."""

from dataclasses import replace

import numpy as np

from v2t_models.simulation.camera import Camera, random_camera

# Scale, pictures a second, noise and rate factor, as in `Camera`.
_CAMERAS = {
    "recorded again": (1.0, 30, 1.5, 23),
    "noisy": (1.1, 30, 8.0, 28),
    "small": (0.55, 30, 1.5, 24),
    "tiny": (0.35, 30, 1.0, 22),
    "small, slow and noisy": (0.55, 14, 4.0, 27),
    "tiny, very slow and noisy": (0.38, 9, 3.0, 26),
}
RUNGS = ("as enrolled", *_CAMERAS)


def ladder_cameras(rng: np.random.Generator) -> list[Camera]:
    """A camera for each simulated rung. Light, exposure and mounting differ every time."""
    return [
        replace(
            random_camera(rng),
            scale=scale * rng.lognormal(0, 0.05),
            rate=rate,
            blur=0.2,
            noise=noise * rng.lognormal(0, 0.2),
            rate_factor=factor,
        )
        for scale, rate, noise, factor in _CAMERAS.values()
    ]
