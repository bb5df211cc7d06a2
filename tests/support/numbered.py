"""Footage in which each frame shows its own number, as a row of black and white bars."""

import numpy as np

BITS = 12


def barred(number, size=(96, 48)):
    bits = (number >> np.arange(BITS)) & 1
    return np.broadcast_to((255 * bits)[np.arange(size[0]) * BITS // size[0], None], (*size[::-1], 3)).astype(
        np.uint8
    )


def number_in(row):
    """`row` has the grey levels of one line across the picture."""
    return sum(int(row[int((bit + 0.5) * len(row) / BITS)] > 127) << bit for bit in range(BITS))
