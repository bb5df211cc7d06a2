"""What is to be written in the log when a transaction commits."""

import getpass
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any
from uuid import UUID

from v2t.cases.tables import Case, CaseRecord
from v2t.database import Record
from v2t.files.tables import File


class Outcome(StrEnum):
    DONE = "done"
    REFUSED = "refused"


@dataclass(frozen=True)
class Actor:
    name: str
    id: UUID | None = None
    """A user's. Without one, the name is of the service itself or of an account on its machine."""


SERVICE = Actor("service")
UNKNOWN = Actor("unknown")


def operator() -> Actor:
    """Whoever runs a command on the server."""
    try:
        return Actor(f"operator {getpass.getuser()}")
    except (KeyError, OSError):  # A container may run under a number that has no name.
        return Actor("operator")


@dataclass
class Deed:
    action: str
    actor: Actor = SERVICE
    details: dict[str, Any] = field(default_factory=dict)
    """Strings and whole numbers, in lists and objects. They outlive erasure, so they hold no user's text."""
    outcome: Outcome = Outcome.DONE
    case_id: UUID | None = None
    authority: str | None = None
    """By default, the case's."""
    record_id: UUID | None = None
    """What it is chiefly about. By default, the first record that it made, or else the last that it used."""
    only_if_made: bool = False
    """For a look whose answer the caller never sees."""
    used: list[Record] = field(default_factory=list)
    made: list[Record] = field(default_factory=list)

    @property
    def subject(self) -> Record | None:
        return next(iter(self.made or reversed(self.used)), None)

    @property
    def case(self) -> UUID | None:
        subject = self.subject
        if self.case_id or not isinstance(subject, Case | CaseRecord):
            return self.case_id
        return subject.id if isinstance(subject, Case) else subject.case_id

    @property
    def all_details(self) -> dict[str, Any]:
        files = {str(each.id): each.sha256 for each in self.made if isinstance(each, File)}
        traced = {"used": _by_kind(self.used), "made": _by_kind(self.made), "files": files}
        return self.details | {name: value for name, value in traced.items() if value}

    def refused(self, code: str) -> "Deed":
        """It names only the record that was denied, as those before it may be of another case."""
        details = self.details | {"code": code}
        return Deed(self.action, self.actor, details, Outcome.REFUSED, used=self.used[-1:])


def _by_kind(records: list[Record]) -> dict[str, list[str]]:
    ids: dict[str, dict[str, None]] = {}
    for record in records:
        ids.setdefault(record.__tablename__, {})[str(record.id)] = None
    return {kind: list(each) for kind, each in ids.items()}
