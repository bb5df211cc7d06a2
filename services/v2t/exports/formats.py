"""The formats, and the kinds of result that each fits."""

from enum import StrEnum


class Format(StrEnum):
    JSON = "json"
    TXT = "txt"
    SRT = "srt"
    VTT = "vtt"
    CTM = "ctm"
    CSV = "csv"
    TEXTGRID = "textgrid"
    EAF = "eaf"
    SLF = "slf"
    MP4 = "mp4"
    PDF = "pdf"
    ZIP = "zip"

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES.get(self, "text/plain; charset=utf-8")

    @property
    def suffix(self) -> str:
        return "TextGrid" if self is Format.TEXTGRID else self.value


_MEDIA_TYPES = {
    Format.JSON: "application/json",
    Format.SRT: "application/x-subrip",
    Format.VTT: "text/vtt; charset=utf-8",
    Format.CSV: "text/csv; charset=utf-8",
    Format.EAF: "application/xml",
    Format.MP4: "video/mp4",
    Format.PDF: "application/pdf",
    Format.ZIP: "application/zip",
}

OF_ONE_CLIP = Format.SRT, Format.VTT, Format.TEXTGRID, Format.EAF, Format.MP4
REPORTS = Format.PDF, Format.ZIP
FITTING = {
    "transcription": tuple(Format),
    "search": (Format.JSON, Format.TXT, Format.CSV, *OF_ONE_CLIP, *REPORTS),
    "comparison": (Format.JSON, Format.TXT, *REPORTS),
}
"""By the kind of job."""
