from dataclasses import dataclass, field

_EXAMPLES = 20


@dataclass(frozen=True)
class Fault:
    code: str
    detail: str
    sequence: int | None = None
    """Of the entry at fault, or of the one that says how the record should be."""
    record_id: str | None = None
    case_id: str | None = None


@dataclass
class Note:
    """What could not be checked, and is no sign of tampering."""

    detail: str
    count: int = 0
    examples: list[str] = field(default_factory=list)


@dataclass
class Report:
    entries: int = 0
    files: int = 0
    results: int = 0
    """How many of each were checked."""
    kept_heads: int = 0
    faults: list[Fault] = field(default_factory=list)
    notes: dict[str, Note] = field(default_factory=dict)
    """By their codes."""

    def note(self, code: str, detail: str, example: object) -> None:
        note = self.notes.setdefault(code, Note(detail))
        note.count += 1
        if note.count <= _EXAMPLES:
            note.examples.append(str(example))
