"""Going through takes, and leaving out by name those that cannot be used."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from v2t_models.errors import InputError
from v2t_models.parallel import mapped
from v2t_models.progress import Progress
from v2t_models.results import LeftOut
from v2t_models.segmentation.takes import Take, merged

Result = TypeVar("Result")


class UnusableError(InputError):
    def __init__(self, left_out: Sequence[LeftOut]) -> None:
        causes = " ".join(list(dict.fromkeys(f"{each.name}: {each.detail}" for each in left_out))[:5])
        super().__init__("no_usable_enrolment", f"None of the enrolment can be used. {causes}")
        self.left_out = left_out


def each_usable(
    function: Callable[[Take, int], Result], takes: Sequence[Take], progress: Progress
) -> tuple[list[Result], list[LeftOut]]:
    """The results for the takes that `function` accepts, and those that it refuses, if not all."""

    def attempt(place: int) -> Result | LeftOut:
        try:
            return function(takes[place], place)
        except InputError as error:
            return takes[place].left_out(error.code, error.detail)

    results = mapped(attempt, range(len(takes)), progress)
    left_out = [result for result in results if isinstance(result, LeftOut)]
    if len(left_out) == len(takes):
        raise UnusableError(left_out)
    used = [take for take, result in zip(takes, results, strict=True) if not isinstance(result, LeftOut)]
    return [result for result in results if not isinstance(result, LeftOut)], merged(left_out, used)
