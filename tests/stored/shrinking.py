"""A model small enough to commit: fewer of each part, and coarser numbers, which compress."""

from dataclasses import replace

import numpy as np


def shrunk(model):
    """One network, one rung, a moment of the kit and a few examples. Every type and shape is a real one."""
    face, scorer, rung, run = model.face, model.scorer, model.rungs[0], model.kit[0]
    appearance = replace(face.aam.appearance, modes=_coarse(face.aam.appearance.modes, 0.25))
    face = replace(
        face,
        aam=replace(face.aam, appearance=appearance),
        tracker=replace(face.tracker, flocks=_coarse(face.tracker.flocks, 0.02)),
    )
    gaussians = scorer.gaussians
    scorer = replace(
        scorer,
        members=({name: _coarse(weights, 0.8) for name, weights in scorer.members[0].items()},),
        projection=_coarse(scorer.projection, 0.5),
        gaussians=replace(
            gaussians, projection=_coarse(gaussians.projection, 0.4), weights=_coarse(gaussians.weights, 0.4)
        ),
    )
    takes = tuple(
        replace(
            take, clip=replace(take.clip, shortfalls=take.clip.shortfalls & 0xF0, track=take.clip.track & -16)
        )
        for take in rung.takes
    )
    run = replace(run, times=run.times[:3], jpegs=run.jpegs[: run.ends[2]], ends=run.ends[:3])
    rungs = (replace(rung, takes=takes),)
    return replace(model, face=face, scorer=scorer, rungs=rungs, kit=(run,), examples=model.examples[:5])


def _coarse(values, step):
    """Rounded to about so many standard deviations. A power of two leaves most bytes zero."""
    unit = 2.0 ** np.round(np.log2(step * values.std() + 1e-12))
    return (np.round(values / unit) * unit + 0.0).astype(values.dtype)
