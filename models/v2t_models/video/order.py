"""From the order in which pictures are coded to that in which they are shown."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers

MOST_REORDERED = 17
"""Pictures. The longest run of B-frames that encoders write, and the picture that ends it."""

Picture = TypeVar("Picture")


def display_order(
    pts: Floats, dts: Floats, is_key: Flags, delay: int, period: float
) -> tuple[Integers, Floats]:
    """The packets' places in the order of display, and the stamps of the frames in that order.

    Packets are sorted within a group, which ends at a key frame or where the clock goes back. A group that
    lacks a time of display stays as it is coded, and `in_turn` orders its pictures. A decoder gives a frame
    `delay` packets after taking one, so that packet's time of decoding stamps it. Failing that, the first few
    of a group use their own, since MPEG-PS may stamp only its key frames.
    """
    groups = np.cumsum(is_key | (np.diff(dts, prepend=np.nan) < 0))
    unsorted = np.isin(groups, groups[np.isnan(pts)])
    later = np.minimum(np.arange(len(dts)) + delay, len(dts))
    due = np.where(np.append(groups, -1)[later] == groups, np.append(dts, np.nan)[later], np.nan)
    opening = np.arange(len(dts)) - np.searchsorted(groups, groups) < delay
    due = np.where(np.isnan(due) & opening, dts + delay * period, due)
    if not delay:
        due = np.where(np.isnan(due), pts, due)
    order = np.lexsort((np.where(unsorted, 0, pts), groups))
    return order, np.where(unsorted, due, pts)[order]


def in_turn(pictures: Iterable[tuple[int, Picture]], first: int) -> Iterator[tuple[int, Picture]]:
    """Deal the numbers of the pictures' packets out again in rising order, from `first` on.

    A decoder gives pictures in the right order even where the file's stamps do not. A number whose picture
    never comes is left out, so the later ones stay as they were.
    """
    waiting, expected = deque[Picture](), first
    numbers: list[int] = []
    for number, picture in pictures:
        if number >= expected and number not in numbers:
            waiting.append(picture)
            heapq.heappush(numbers, number)
        while numbers and (numbers[0] == expected or len(numbers) > MOST_REORDERED):
            expected = numbers[0] + 1
            yield heapq.heappop(numbers), waiting.popleft()
    yield from zip(sorted(numbers), waiting, strict=True)
