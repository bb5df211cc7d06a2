"""What is wrong with the members of a zip, gathered so that one refusal can name them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from v2t_models.errors import InputError


@dataclass(frozen=True, order=True)
class Fault:
    name: str
    code: str
    detail: str


class MembersError(InputError):
    def __init__(self, faults: list[Fault]) -> None:
        self.faults = sorted(faults)
        lines = (f"{fault.name!r}: {fault.detail}" for fault in self.faults)
        heading = "Nothing was enrolled. Correct or remove these members of the zip, and send it again."
        super().__init__("bad_members", "\n".join([heading, *lines]))


@contextmanager
def noting_fault(name: str, faults: list[Fault]) -> Iterator[None]:
    """Add the block's refusal to `faults`, and go on."""
    try:
        yield
    except InputError as error:
        faults.append(Fault(name, error.code, error.detail))
