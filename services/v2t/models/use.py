"""What every request that uses a model is checked for."""

from collections.abc import Sequence
from uuid import UUID

from v2t.cases.access import all_readable, writable
from v2t.clips.tables import Clip
from v2t.clips.targets import Target, naming_clip
from v2t.jobs.service import refuse_unsuccessful
from v2t.models.tables import Model
from v2t.surveys.service import chosen_faces
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError
from v2t_models.language.lexicon import Pronunciations
from v2t_models.language.text import words_of


def usable_model(tx: Transaction, caller: Caller, model_id: UUID) -> Model:
    """A model that a new job may name. It may still be training."""
    model = writable(tx, caller, Model, model_id)
    refuse_untrained(model)
    return model


def refuse_untrained(model: Model) -> None:
    """Raise if the model's training ended without a model."""
    refuse_unsuccessful(model, "model_not_trained", "The model's training")


def clips_of(tx: Transaction, caller: Caller, model: Model, targets: Sequence[Target]) -> list[Clip]:
    """The clip of each target, if the model may read them all."""
    clips = all_readable(tx, caller, Clip, [target.clip_id for target in targets])
    for clip, target in zip(clips, targets, strict=True):
        with naming_clip(clip.id):
            _check_target(tx, model, clip, target)
    return clips


def laid_over(model: Model, pronunciations: Pronunciations) -> Pronunciations:
    """The model's pronunciations, but the request's wherever both have a word, however each types it."""
    asked = {_word_of(key): variants for key, variants in pronunciations.items()}
    kept = {key: asked.get(_word_of(key), variants) for key, variants in model.pronunciations.items()}
    return {**kept, **pronunciations}


def _check_target(tx: Transaction, model: Model, clip: Clip, target: Target) -> None:
    if model.case_id != clip.case_id:
        raise InputError("different_cases", "A model reads only the clips of its own case.")
    chosen_faces(tx, clip.id, target.face_ids)


def _word_of(key: str) -> str:
    try:
        return " ".join(words_of(key))
    except InputError:
        return key
