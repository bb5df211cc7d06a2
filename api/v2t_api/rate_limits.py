"""Counts are kept in this process's memory, so no request waits on, or fails with, another server."""

import math
import time

from limits import RateLimitItem
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter


class RateLimit:
    def __init__(self, allowance: RateLimitItem) -> None:
        self._allowance = allowance
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, *who: str) -> int:
        """Count one more. Gives 0 if it is allowed, and else the seconds until one will be."""
        if self._limiter.hit(self._allowance, *who):
            return 0
        return max(
            math.ceil(self._limiter.get_window_stats(self._allowance, *who).reset_time - time.time()), 1
        )
