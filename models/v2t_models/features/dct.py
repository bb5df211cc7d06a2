"""The two-dimensional DCT of the mouth's picture: the baseline that needs no model of the lips."""

import numpy as np
from scipy.fft import dctn

from v2t_models.arrays import Floats, Image
from v2t_models.features.mouth import standardised
from v2t_models.features.timeline import PICTURE_STRIDE, Timeline, resampled
from v2t_models.recipe import APPEARANCE_MODES


def dct_of(mouths: Image, timeline: Timeline) -> Floats:
    """(frames, coefficients), lowest frequencies first. The constant one is left out, being always zero."""
    spectra = dctn(standardised(mouths).reshape(mouths.shape), axes=(1, 2), norm="ortho")
    lowest = np.argsort(np.indices(mouths.shape[1:]).sum(axis=0), axis=None, kind="stable")
    coefficients = spectra.reshape(len(mouths), -1)[:, lowest[1 : APPEARANCE_MODES + 1]]
    return resampled(timeline.edges[:-1:PICTURE_STRIDE], coefficients, timeline)
