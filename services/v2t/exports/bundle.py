"""A disclosure bundle: one result, and what is needed to question it. The rest of the case stays out."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import chain
from typing import IO, Any
from zipfile import ZipFile

from pydantic_core import to_json

from v2t.audit.deeds import Outcome
from v2t.audit.extract import extract
from v2t.exports.background import Background
from v2t.exports.bag import Bag
from v2t.exports.cautions import FALLIBLE, cautions
from v2t.exports.dossier import Dossier
from v2t.exports.report.pdf import write_pdf
from v2t.exports.report.plain import write_txt
from v2t.exports.service import Json
from v2t.exports.slf import write_slf
from v2t.runtime import Runtime
from v2t.transcriptions.tables import Level

_KEPT = (
    "format_version",
    "software",
    "recipe",
    "takes_timed_by_sound",
    "match",
    "sweep",
    "generic_model",
    "key_frames",
    "paired_views",
)
"""Of a model's manifest. What is not listed stays out, as it may hold what was said in the enrolment."""
_OF_WORDS = "word_examples", "keywords"


def write_zip(
    dossier: Dossier, out: IO[bytes], runtime: Runtime, background: Background, shown: Json
) -> None:
    job = dossier.job
    result = {"cautions": cautions(dossier)} | _without(shown, "metadata", "reviews", "readings")
    documents = {
        "result": result,
        "reviews": {name: shown[name] for name in ("reviews", "readings")},
        "other-examinations": background.others,
        "model-manifest": _manifest(background),
    }
    with ZipFile(out, "w") as archive:
        bag = Bag(archive, runtime.store, f"{job.kind}-{job.id}", dossier.at)
        bag.add("data/README.txt", files(__package__).joinpath("bundle_readme.txt").read_text("utf-8"))
        with bag.file("data/report.pdf") as file:
            write_pdf(dossier, file, runtime, background)
        with bag.file("data/result.txt") as file:
            write_txt(dossier, file)
        for name, document in documents.items():
            bag.add(f"data/{name}.json", to_json(document, indent=1).decode())
        with bag.file("data/audit.jsonl") as file:
            file.writelines(to_json(entry) + b"\n" for entry in _entries(runtime, dossier, background))
        for level in Level if job.kind == "transcription" else ():
            with bag.file(f"data/lattices/{level}.slf") as file:
                write_slf(dossier, file, runtime, level)
        bag.close({"External-Identifier": str(job.id), "External-Description": FALLIBLE})


def _entries(runtime: Runtime, dossier: Dossier, background: Background) -> Iterator[Json]:
    """Those that used or made the footage or what is disclosed of it, and those about the model's making.

    A refused request showed and changed nothing, and its path may name a record of another case.
    """
    job, others = dossier.job, background.others
    copies = (each.clip_id for run in others for each in run.footage)
    opinions = (each.opinion.id for each in dossier.remarks)
    disclosed = set(map(str, (job.id, *dossier.clips, *copies, *opinions, *(run.id for run in others))))
    making = set(map(str, filter(None, (job.model_id, job.validation_id, *background.enrolment_ids))))
    for entry in extract(runtime, job.case_id):
        used, made = (set(chain(*entry["details"].get(how, {}).values())) for how in ("used", "made"))
        named = made | {entry["record_id"]}
        if entry["outcome"] == Outcome.DONE and (disclosed & (used | named) or making & named):
            yield entry


def _manifest(background: Background) -> Json:
    manifest, model = background.manifest, background.model
    sheet = manifest["validation"] or {}
    rows = [_without(row, *_OF_WORDS) for row in sheet.get("rows", ())]
    return {
        "id": model.id,
        "sha256": model.file and model.file.sha256,
        **{name: manifest[name] for name in _KEPT if name in manifest},
        "takes": [
            {name: take[name] for name in ("name", "sha256", "start", "end")}
            | {"word_count": len(take["words"])}
            for take in manifest["takes"]
        ],
        "left_out": [_without(each, "detail") for each in manifest["left_out"]],
        "validation": _without(sheet, *_OF_WORDS) | {"rows": rows},
    }


def _without(values: dict[str, Any], *names: str) -> Json:
    return {name: value for name, value in values.items() if name not in names}
