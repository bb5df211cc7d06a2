"""Enrols each take once, however often the command is run."""

import hashlib
import math
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from v2t_cli.remote.folders import Take
from v2t_cli.remote.server import Json, Server
from v2t_cli.remote.uploads import Hashed, attached, field, send
from v2t_models.errors import InputError
from v2t_models.progress import Progress


@dataclass(frozen=True)
class Choice:
    speaker: str | None
    start: float | None
    end: float | None

    @property
    def form(self) -> dict[str, tuple[str | None, bytes]]:
        return {name: field(value) for name, value in asdict(self).items() if value is not None}

    def overlaps(self, enrolment: Json) -> bool:
        start = max(self.start or 0, enrolment["start"] or 0)
        return bool(start < min(self.end or math.inf, enrolment["end"] or math.inf))

    def fits(self, enrolment: Json) -> bool:
        """What was not given may be anything."""
        label = enrolment["speaker"]
        is_speaker = not (self.speaker and label) or self.speaker.strip().casefold() in label.casefold()
        return (
            is_speaker
            and self.start in (None, enrolment["start"] or 0)
            and self.end in (None, enrolment["end"])
        )


class Enroller:
    """Its methods give an outcome, `enrolled`, `corrected` or `already_enrolled`, and the enrolments."""

    def __init__(self, server: Server, subject: Json, choice: Choice, may_correct: bool) -> None:
        self._server, self._choice, self._may_correct = server, choice, may_correct
        self._case_id, self._path = subject["case_id"], f"/v1/subjects/{subject['id']}/enrolments"
        self._known: defaultdict[str, list[Json]] = defaultdict(list)
        self._remember(list(server.items(self._path)))

    def take(self, take: Take, progress: Progress) -> tuple[str, Sequence[Json]]:
        video, said, choice = Hashed.of(take.video, progress), take.said, self._choice
        words = {"transcript": attached(said)} if isinstance(said, Path) else {"text": field(said)}
        earlier = list(filter(choice.overlaps, self._known[video.sha256]))
        in_use = [each for each in earlier if each["status"] in ("ready", "draft")]
        compared = in_use if self._may_correct else earlier
        if same := [each for each in compared if choice.fits(each) and self._has_words(each, said)]:
            return "already_enrolled", (in_use or same)[-1:]
        if not in_use:
            form, after = words | choice.form, [each["id"] for each in earlier]
            new = send(self._server, self._case_id, self._path, video, progress, form, after)
            return "enrolled", self._remember([new])
        if len(in_use) > 1:
            raise InputError(
                "other_words", "The footage is in several enrolments. Give one's --start and --end."
            )
        if not self._may_correct:
            detail = "The footage is already enrolled with other words, speaker or times."
            raise InputError("other_words", f"{detail} Add --correct to replace them.")
        old = in_use[-1]
        path = f"/v1/enrolments/{old['id']}/{'confirm' if old['status'] == 'draft' else 'correct'}"
        new = self._server.json("POST", path, files=words | choice.form)
        old["status"] = "superseded"
        return "corrected", self._remember([new])

    def archive(self, path: Path, progress: Progress) -> tuple[str, Sequence[Json]]:
        file, known = Hashed.of(path, progress), [each for same in self._known.values() for each in same]
        if earlier := [each for each in known if each["clip"]["archive_sha256"] == file.sha256]:
            return "already_enrolled", [each for each in earlier if each["status"] != "superseded"]
        if repeated := _enrolled_in(path, [each["clip"] for each in known if each["status"] == "ready"]):
            detail = f"{repeated!r} is already enrolled. Unpack the zip and enrol the folder, which skips it."
            raise InputError("partly_enrolled", detail)
        sent = send(self._server, self._case_id, f"{self._path}/zip", file, progress, self._choice.form)
        return "enrolled", self._remember(sent["items"])

    def _remember(self, enrolments: Sequence[Json]) -> Sequence[Json]:
        for each in enrolments:
            self._known[each["clip"]["sha256"]].append(each)
        return enrolments

    def _has_words(self, enrolment: Json, said: Path | str) -> bool:
        if isinstance(said, Path):
            return (
                bool(enrolment["transcript"]) and enrolment["transcript"]["sha256"] == Hashed.of(said).sha256
            )
        return bool(self._server.get(f"/v1/enrolments/{enrolment['id']}")["sent_text"] == said)


def _enrolled_in(path: Path, clips: Sequence[Json]) -> str | None:
    """The name of a member that is one of the clips. The server says what is wrong with a damaged zip."""
    sizes, hashes = {each["size_bytes"] for each in clips}, {each["sha256"] for each in clips}
    with suppress(BadZipFile, EOFError, RuntimeError, ValueError, zlib.error), ZipFile(path) as archive:
        for entry in (each for each in archive.infolist() if each.file_size in sizes):
            with archive.open(entry) as member:
                if hashlib.file_digest(member, "sha256").hexdigest() in hashes:  # type: ignore[call-overload]
                    return entry.filename
    return None
