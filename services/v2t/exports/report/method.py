"""The sections on how the result was made, and on how often such results are wrong."""

from collections.abc import Iterator
from typing import Any

from v2t.exports.background import Background
from v2t.exports.bands import error_percent, percent
from v2t.exports.cautions import expectation
from v2t.exports.dossier import Dossier
from v2t.exports.report.blocks import Block, Table, Text, facts, heading
from v2t.exports.writing import counted, moment, quoted, stretch
from v2t.searches.tables import Search
from v2t.transcriptions.tables import Transcription
from v2t_models.recipe import Recipe

_TRACKERS = {
    "predictors": "linear predictors trained on this person",
    "aam": "an active appearance model of this person's face",
    "refined": "linear predictors trained on this person, refined by an active appearance model",
    "generic": "a general-purpose model of faces",
}
_UNITS = {
    "visemes": "visemes, which are groups of speech sounds that look alike",
    "phones": "speech sounds",
    "word-phones": "speech sounds, with the commonest words learned separately",
}
_SCORERS = {"network": "Neural networks", "mixtures": "Statistical models (Gaussian mixtures)"}
_LANGUAGES = {
    "open": "general English, mixed with the words of the training footage",
    "bigram": "the pairs of words in the training footage",
    "unigram": "the words in the training footage",
}
_SEARCHES = {
    "hmm": "Each keyword was weighed, at every moment, against any other speech.",
    "boosted": "Each keyword was sought by a boosted classifier, trained on the person's examples of it.",
    "combined": (
        "Each keyword was weighed, at every moment, against any other speech, and also sought by a boosted "
        "classifier where the person's examples of it were enough to train one."
    ),
}
_BASES = {
    "simulated": (
        "Simulated means that the figure was not measured on this camera. Part of the training footage was "
        "held back, degraded by software to resemble poorer cameras, and read. The figure is that of the "
        "conditions most like this footage. The enrolment is the training footage, a take is a stretch of "
        "it, and the ladder is the set of simulated cameras."
    ),
    "camera": (
        "The figure was measured on footage of the person saying known words, which the operator states is "
        "from the same camera as this."
    ),
    "none": (
        "Where nothing validates a result, nobody knows how often it is wrong. Its confidences were lowered "
        "by a rule of thumb, and are not measured chances."
    ),
}
_RATES = {
    "transcription": (
        "The word error rate is the number of wrong, missed and added words for every hundred spoken. It is "
        "an average for footage like this, and not a count of this reading's errors."
    ),
    "search": (
        "The miss rate is the share of spoken keywords that were not found with a confidence of a half or "
        "more. Words that the training footage lacks are missed far more often."
    ),
    "comparison": "A comparison weighs only the phrases given. Its ratios rest on what follows.",
}


def method(dossier: Dossier, background: Background) -> Iterator[Block]:
    model, manifest = background.model, background.manifest
    recipe, takes = Recipe(**manifest["recipe"]), manifest["takes"]
    minutes = sum(take["end"] - take["start"] for take in takes) / 60
    words = counted(sum(len(take["words"]) for take in takes), "word")
    timed = manifest["takes_timed_by_sound"]
    sound = f" The sound of {timed:,} of them helped to time those words." if timed else ""
    yield heading("Method")
    yield Text(
        f"A model was trained for this one person, on {counted(len(takes), 'stretch')} of footage "
        f"({minutes:.1f} minutes, {words}) whose words the operator supplied.{sound} The sound of the "
        "footage that was examined, if it has any, was not used."
    )
    yield Text(
        f"The lips were followed from picture to picture by {_TRACKERS[recipe.tracker]}. "
        f"{_SCORERS[recipe.scorer]} scored how well each moment fits each of the person's "
        f"{_UNITS[recipe.units]}. {_decision(dossier, recipe)} Footage that broke a limit of quality was "
        "refused, and not guessed at."
    )
    if match := manifest["match"]:
        yield Text(f"Training imitated the picture quality, not the speech, of the file {match['sha256']}.")
    changes = vars(recipe).items() - vars(Recipe(base=recipe.base)).items()
    yield facts(
        {
            "Model": f"{model.id}, trained at {moment(model.finished_at or model.created_at)}",
            "Model's SHA-256": model.file.sha256 if model.file else None,
            "Result's seal": dossier.job.result_sha256,
            "Recipe": ", ".join([recipe.base, *(f"{name} = {value}" for name, value in sorted(changes))]),
            "Software": f"v2t {dossier.job.software_version}, with a model from {model.software_version}",
        }
    )


def errors(dossier: Dossier, background: Background) -> Iterator[Block]:
    yield heading("How often it is wrong")
    read = [look for look in dossier.looks if not look.reach.reason]
    if not read:
        yield Text("Nothing was read, so no error rate applies.")
        return
    yield Text(_RATES[dossier.kind])
    if len(dossier.looks) == 1:
        yield Text(expectation(dossier, read[0].reach))
    else:
        rows = [[dossier.clip_names[look.clip.id], expectation(dossier, look.reach)] for look in read]
        yield Table({"Clip": 1, "Rate, and what it rests on": 8}, rows)
    kinds = {look.reach.basis.kind if look.reach.basis else "none" for look in read}
    kinds |= {passage["basis"]["kind"] for passage in background.passages}
    yield from (Text(text) for kind, text in _BASES.items() if kind in kinds)
    if background.camera:
        yield Text(f"The operator named the validation on the camera {quoted(background.camera)}.")
    if len(background.passages) > 1:
        yield Text("Each passage has the rate of its own conditions.")
        columns = {"Passage": 2, "Words": 1, "Word error rate": 1.5, "Basis": 1.5}
        yield Table(columns, [_passage(each) for each in background.passages])
    yield from _sheet(background.manifest["validation"] or {})


def _decision(dossier: Dossier, recipe: Recipe) -> str:
    job = dossier.job
    if isinstance(job, Search):
        return _SEARCHES[job.method]
    if not isinstance(job, Transcription):
        return (
            "Each phrase was placed where it fits best, and weighed against the others and any other speech."
        )
    hints = ", steered by what the operator supplied" * bool(job.vocabulary or job.language_text)
    allowed = "the operator's grammar" if job.grammar else _LANGUAGES[recipe.language] + hints
    return f"The likeliest words were then chosen from {allowed}, unless other speech fitted better."


def _passage(passage: dict[str, Any]) -> list[str]:
    rate = passage["expected_word_error_rate"]
    shown = "unknown" if rate is None else error_percent(rate)
    return [stretch(passage["start"], passage["end"]), str(passage["words"]), shown, passage["basis"]["kind"]]


def _sheet(sheet: dict[str, Any]) -> Iterator[Block]:
    if not sheet.get("rows"):
        return
    yield Text("This model's own tests", "subheading")
    yield Text(f"{sheet['method']} These word error rates are with no grammar.", "small")
    rows = [
        [
            row["name"].capitalize() + " (simulated)" * row["simulated"],
            f"{row['words']:,}",
            error_percent(row["word_error_rate"]),
            f"{percent(row['interval'][0])} to {error_percent(row['interval'][1])}",
            "unknown" if row["keyword_miss_rate"] is None else error_percent(row["keyword_miss_rate"]),
        ]
        for row in sheet["rows"]
    ]
    yield Table(
        {"Conditions": 3, "Words": 0.7, "Word errors": 1.1, "95% interval": 1.2, "Keywords missed": 1.5}, rows
    )
