"""The sections on what the machine was told to expect, in this run and in every other."""

from collections.abc import Iterator
from typing import Any

from v2t.exports.background import Background
from v2t.exports.dossier import Dossier
from v2t.exports.history import Footage, Run, asked_in
from v2t.exports.report.blocks import Block, Table, Text, facts, heading
from v2t.exports.writing import elapsed, faces_named, moment, quoted, short_id, shortened

_LABELS = {
    "grammar": "Grammar",
    "vocabulary": "Vocabulary",
    "language_text": "Text like the speech",
    "keywords": "Keywords",
    "min_confidence": "Least confidence kept",
    "method": "Method",
    "phrases": "Phrases",
}
_QUOTED_CHARACTERS = 600
"""Of another run's grammar, vocabulary or text. Keywords and phrases are always given whole."""
_LOOK_ALIKES = 8
_BEYOND = "Work on a cut or re-encoded copy, in another case, or since erased, is not counted."


def supplied(dossier: Dossier, background: Background) -> Iterator[Block]:
    yield heading("What the operator supplied")
    asked = asked_in(dossier.job)
    if asked:
        yield Text("The machine looked for these words, so its result can echo what the operator expected.")
    else:
        yield Text("No grammar, vocabulary or text was supplied.")
    spoken = "; ".join(f"{word}: {' or '.join(ways)}" for word, ways in dossier.job.pronunciations.items())
    given = {_LABELS[name]: _listed(value) for name, value in asked.items()}
    yield facts({**given, "Pronunciations": spoken})
    rated = [each["spottability"] for each in background.keyword_details if each.get("spottability")]
    rows = [
        [
            each["keyword"],
            f"{each['rating'].capitalize()}. {each['detail']}",
            _look_alikes(each["look_alikes"]),
        ]
        for each in rated
    ]
    yield Table({"Keyword": 0.8, "How well it can be found": 3, "Looks the same as": 1.3}, rows)


def history(dossier: Dossier, background: Background) -> Iterator[Block]:
    yield heading("Every other examination of this footage")
    if not background.others:
        yield Text(f"The case has no other transcription, search or comparison of the same file. {_BEYOND}")
        return
    yield Text(
        f"The more that is tried, the likelier it is that something fits by chance. So here is every other "
        "transcription, search and comparison of the same file in this case, however it was uploaded or "
        f"timed: {len(background.others):,} in all. {_BEYOND}"
    )
    rows = [[_heading(run), _request(dossier, run), run.outcome] for run in background.others]
    yield Table({"Examination": 1.2, "What was asked": 2, "What came of it": 1.4}, rows)


def _heading(run: Run) -> str:
    return f"{run.kind.capitalize()} {short_id(run.id)}\n{moment(run.created_at)}\nby {run.asked_by}"


def _request(dossier: Dossier, run: Run) -> str:
    lines = [_footage(dossier, each) for each in run.footage]
    if run.model_id != dossier.job.model_id:
        lines.append(f"With another model, {short_id(run.model_id)}")
    for name, value in run.asked.items():
        text = " ".join(_listed(value).split())
        whole = name in ("keywords", "phrases")
        lines.append(f"{_LABELS[name]}: {text if whole else shortened(text, _QUOTED_CHARACTERS)}")
    return "\n".join(lines + ["No words supplied"] * (not run.asked))


def _footage(dossier: Dossier, footage: Footage) -> str:
    ours = dossier.clips.get(footage.clip_id) or next(
        clip for clip in dossier.clips.values() if clip.file.sha256 == footage.sha256
    )
    name = dossier.clip_names[ours.id] if len(dossier.clips) > 1 else "This clip"
    rate = footage.frame_rate_override
    parts = [
        name,
        ours.id != footage.clip_id and f"as another upload or timing ({short_id(footage.clip_id)})",
        rate and f"at {rate:g} frames a second",
        footage.start and f"from {elapsed(footage.start)}",
        footage.end and f"up to {elapsed(footage.end)}",
        bool(footage.face_ids) and f"face {faces_named(footage.face_ids)}",
    ]
    return ", ".join(part for part in parts if part)


def _listed(value: Any) -> str:
    return ", ".join(map(quoted, value)) if isinstance(value, list) else str(value)


def _look_alikes(words: list[str]) -> str:
    return ", ".join(words[:_LOOK_ALIKES]) + " and others" * (len(words) > _LOOK_ALIKES)
