from dataclasses import asdict

import pytest

from v2t_models.recipe import RECIPES, Recipe


def test_a_recipe_starts_from_its_base_and_survives_being_stored():
    recipe = Recipe(base="bear-2014", language="unigram")
    assert asdict(recipe) == asdict(RECIPES["bear-2014"]) | {"language": "unigram"}
    assert (recipe.states, recipe.mixtures, recipe.variance) == (5, 5, 0.95)
    assert Recipe(**asdict(recipe)) == recipe
    assert Recipe(base="bear-2014", variance=None).variance is None


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"features": "dct", "deltas": True}, "cannot take `features`, `deltas`"),
        ({"base": "bowden-2012", "scorer": "network"}, "cannot take `sweep`"),
        ({"base": "bear-2014", "features": "hilda"}, "Set `schedule`"),
        ({"base": "bear-2014", "features": "dct"}, "`variance` cannot"),
        ({"base": "bear-2014", "shape_modes": 6}, "`variance` cannot"),
        ({"base": "best"}, "one of: default"),
        ({"base": []}, "one of: default"),
    ],
)
def test_what_makes_no_sense_is_refused(fields, named):
    with pytest.raises(ValueError, match=named):
        Recipe(**fields)
