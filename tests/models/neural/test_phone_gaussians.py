import numpy as np

from v2t_models.neural.heads import Heads
from v2t_models.neural.inputs import Inputs
from v2t_models.neural.phone_gaussians import train_phone_gaussians
from v2t_models.neural.splicing import Lesson
from v2t_models.recognition.composite import Alignment
from v2t_models.recognition.units import choose_units

SAID = {"bee": ("B", "IY"), "foo": ("F", "UW")}
UNITS = choose_units("word-phones", list(SAID.items()))


def test_phones_are_found_in_an_order_that_no_enrolled_word_has():
    rng = np.random.default_rng(0)
    looks, projection = (
        rng.normal(0, 3, (UNITS.states, 20)),
        rng.normal(0, 0.1, (44 * 32, 64)).astype(np.float32),
    )

    def shown(phones):
        states = UNITS.spell("", phones)
        mouths = rng.integers(-9, 9, (len(states), 40, 52), np.int8)
        return Inputs(mouths, rng.normal(looks[states], 2).astype(np.float32))

    lessons = [
        Lesson((shown(said),), Alignment(np.repeat(UNITS.spell(word, said), 3), [], None), np.ones(18, bool))
        for word, said in list(SAID.items()) * 100
    ]
    ratios = train_phone_gaussians(lessons, Heads(UNITS), projection).scores(shown(("B", "UW")))
    phones = UNITS.spell("", ("B", "IY", "F", "UW"))
    assert phones[ratios[1::3, phones].argmax(axis=1)].tolist() == UNITS.spell("", ("B", "UW")).tolist()
