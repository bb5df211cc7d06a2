"""Which recordings need no cutting."""

import math

from v2t_models.language.script import Script
from v2t_models.limits import MAX_WHOLE_TAKE_SECONDS


def is_taken_whole(script: Script, duration: float, start: float = 0.0, end: float = math.inf) -> bool:
    """Whether a recording of `duration` seconds is one take as it stands, so every word must be known."""
    plain = all(turn.is_subject and all(len(token) == 1 for token in turn.tokens) for turn in script)
    return plain and start <= 0 and duration <= min(end, MAX_WHOLE_TAKE_SECONDS)
