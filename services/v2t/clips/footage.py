"""An uploaded video that has been checked, but not yet stored."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from v2t.clips.tables import Purpose
from v2t.files.hashes import check_sha256
from v2t.files.service import Draft

if TYPE_CHECKING:
    from v2t_models.video.probe import VideoInfo


@dataclass(frozen=True)
class Exhibit:
    """What is known of where a file came from. Each field is a column of its clip."""

    exhibit_reference: str | None = None
    source: str | None = None
    recorder_start: str | None = None
    clock_error_seconds: float | None = None
    frame_rate_override: float | None = None
    expected_sha256: str | None = None
    archive_sha256: str | None = None


UNDESCRIBED = Exhibit()


@dataclass(frozen=True)
class Footage:
    video: Draft
    purpose: Purpose
    exhibit: Exhibit
    info: "VideoInfo"


def checked_footage(video: Draft, purpose: Purpose, exhibit: Exhibit) -> Footage:
    """The hash is checked first, as a bad copy explains whatever else is wrong with the file."""
    check_sha256(video, exhibit.expected_sha256)
    return Footage(video, purpose, exhibit, probed(video.path, exhibit.frame_rate_override))


def probed(path: Path, frame_rate: float | None) -> "VideoInfo":
    from v2t_models.video.probe import probe  # Late, so that the API starts without PyAV.

    return probe(path, frame_rate=frame_rate)
