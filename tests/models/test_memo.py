import gc
import weakref
from dataclasses import replace

from tests.support.planted import GRAMMAR, planted, validated_model
from v2t_models.networks import language_for, network_for
from v2t_models.reading import transcribe


def test_a_model_compiles_a_language_once_and_is_freed_after_use():
    model = replace(validated_model())
    transcribe(model, planted(". move five maps ."), GRAMMAR)
    assert network_for(model, language_for(model, GRAMMAR)) is network_for(
        model, language_for(model, GRAMMAR)
    )
    alive = weakref.ref(model)
    del model
    gc.collect()
    assert alive() is None
