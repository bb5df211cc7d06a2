"""Records by the names that people know them by. Where two would fit, neither is taken."""

import unicodedata
from collections.abc import Callable, Sequence
from uuid import UUID

from v2t_cli.display import say
from v2t_cli.remote.server import Json, Server
from v2t_models.errors import InputError

_SHORT_ID = 8
_LISTED = 20


def short(record: Json) -> str:
    """Enough of its id to choose it by."""
    return str(record["id"][:_SHORT_ID])


def as_id(text: str) -> str | None:
    try:
        return str(UUID(text.strip()))
    except ValueError:
        return None


def named(records: Sequence[Json], field: str, wanted: str) -> list[Json]:
    """By the name as it is, or else whatever its case and spacing, or else by the start of the id."""
    start = wanted.strip().lower()
    return (
        [each for each in records if each.get(field) == wanted]
        or [each for each in records if field in each and _plain(each[field]) == _plain(wanted)]
        or [each for each in records if len(start) >= _SHORT_ID and each["id"].startswith(start)]
    )


def chosen_case(server: Server, wanted: str | None) -> Json:
    """An admin may see very many cases, so the server is asked for the exact name or id first."""
    if wanted and (case_id := as_id(wanted)):
        return server.get(f"/v1/cases/{case_id}")
    exact = list(server.items("/v1/cases", reference=wanted)) if wanted and wanted.strip() else []
    cases = exact or list(server.items("/v1/cases"))
    return _one(
        cases, "case", "reference", wanted, "Open one with `v2t cases open`.", lambda c: c["reference"]
    )


def subjects_of(server: Server, case: Json) -> list[Json]:
    return list(server.items(f"/v1/cases/{case['id']}/subjects"))


def chosen_subject(subjects: Sequence[Json], wanted: str | None) -> Json:
    return _one(subjects, "subject", "label", wanted, "Add one with `v2t enrol`.", lambda each: each["label"])


def models_of(server: Server, subject: Json) -> list[Json]:
    """Oldest first."""
    return list(server.items(f"/v1/subjects/{subject['id']}/models"))


def chosen_model(server: Server, case: Json, label: str | None, wanted: str | None) -> tuple[Json, Json]:
    """The subject and the model, which may still be training. A model's id settles whose it is."""
    subjects = subjects_of(server, case)
    if label is not None or wanted in (None, "latest"):
        subjects = [chosen_subject(subjects, label)]
    models = [model for subject in subjects for model in models_of(server, subject)]
    if wanted == "latest":
        models, wanted = models[-1:], None
    elif wanted is None:
        models = [each for each in models if each["status"] not in ("failed", "cancelled")]
    model = _one(models, "model", "", wanted, "Train one with `v2t train`.", describe_model)
    if not model["finished_at"]:
        say(f"Model {short(model)} is still in training. This waits for it.")
    return next(each for each in subjects if each["id"] == model["subject_id"]), model


def describe_model(model: Json) -> str:
    return f"{when(model)}  {model['status']}"


def when(record: Json) -> str:
    return f"{record['created_at'][:16].replace('T', ' ')} UTC"


def listing(heading: str, records: Sequence[Json], describe: Callable[[Json], str]) -> str:
    lines = [f"{each['id']}  {describe(each)!r}" for each in records[:_LISTED]]
    more = [f"and {len(records) - _LISTED:,} more"] * (len(records) > _LISTED)
    return "\n".join([heading, *lines, *more])


def _one(
    records: Sequence[Json],
    noun: str,
    field: str,
    wanted: str | None,
    remedy: str,
    show: Callable[[Json], str],
) -> Json:
    if not records:
        raise InputError("not_found", f"There is no {noun} yet. {remedy}")
    fitting = records if wanted is None else named(records, field, wanted)
    if not fitting:
        raise InputError("not_found", listing(f"There is no {noun} {wanted!r}. There are:", records, show))
    if len(fitting) > 1:
        how = f"--{noun}" + ", by its id or as `latest`" * (noun == "model")
        raise InputError("not_chosen", listing(f"Several fit. Choose the {noun} with {how}:", fitting, show))
    return fitting[0]


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
