"""Each format's writer. Those that show pictures load the numeric stack, so they are imported late."""

import json
from pathlib import Path
from typing import IO

from v2t.clips.targets import span_of
from v2t.exports.cautions import cautions
from v2t.exports.ctm import write_ctm
from v2t.exports.formats import Format
from v2t.exports.report.plain import write_txt
from v2t.exports.service import Gathered
from v2t.exports.slf import write_slf
from v2t.exports.spreadsheet import write_csv
from v2t.exports.subtitles import write_srt, write_vtt
from v2t.exports.tiers import write_eaf, write_textgrid
from v2t.files.service import Draft
from v2t.runtime import Runtime
from v2t.transcriptions.tables import Level

_FROM_THE_DOSSIER = {
    Format.TXT: write_txt,
    Format.SRT: write_srt,
    Format.VTT: write_vtt,
    Format.CTM: write_ctm,
    Format.CSV: write_csv,
    Format.TEXTGRID: write_textgrid,
    Format.EAF: write_eaf,
}


def write(runtime: Runtime, gathered: Gathered, path: Path) -> Draft:
    order = gathered.order
    if order.format is Format.MP4:
        from v2t.exports.video import write_mp4

        write_mp4(gathered.dossier, path, runtime, *span_of(order.start, order.end))
    else:
        with path.open("wb") as out:
            _write(runtime, gathered, out)
    return Draft.of(path, gathered.filename)


def _write(runtime: Runtime, gathered: Gathered, out: IO[bytes]) -> None:
    order, dossier, background = gathered.order, gathered.dossier, gathered.background
    match order.format:
        case Format.JSON:
            about = {"exported_by": dossier.exporter, "exported_at": dossier.at.isoformat()}
            out.write(json.dumps({"cautions": cautions(dossier)} | gathered.shown | about).encode())
        case Format.SLF:
            write_slf(dossier, out, runtime, order.level or Level.WORD)
        case Format.PDF if background:
            from v2t.exports.report.pdf import write_pdf

            write_pdf(dossier, out, runtime, background)
        case Format.ZIP if background:
            from v2t.exports.bundle import write_zip

            write_zip(dossier, out, runtime, background, gathered.shown)
        case other:
            _FROM_THE_DOSSIER[other](dossier, out)
