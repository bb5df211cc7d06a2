"""The largest inputs that the lip reader takes."""

MAX_CLIP_SECONDS = 4 * 3600
"""Of footage. The waits of a recorder that is set off by motion do not count."""
MAX_SPAN_SECONDS = 25 * 3600
"""From the first frame to the last, with those waits: a day's export and some over."""
MAX_TAKE_SECONDS = 120
"""Footage that is aligned in one piece, which costs memory in proportion to its frames times its words."""
MAX_WHOLE_TAKE_SECONDS = 20
"""A longer recording is cut by its sound, if it has any."""
MAX_LEARNED_SECONDS = 2400
"""Of all the takes of one model, whose pictures are held at once."""
LEAST_SEEN = 0.5
"""Of a take, for it to be learned from."""
MAX_PIXELS = 8192 * 4320
ASSUMED_RATE = 25
"""Frames a second, where a file has neither timestamps nor a stated rate."""

MIN_WORDS = 50
"""Known words, for an error rate or a calibration to be measured on them."""

MAX_VALIDATION_SECONDS = 1200
"""Of the clips that a camera is scored on, whose scores are all held at once."""

MAX_TARGETS = 1000
"""Clips or stretches in one search."""
