import subprocess
import sys

import pytest

from v2t_models.errors import InputError
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.phones import PHONES, VISEME_OF


def test_the_dictionary_gives_every_variant_of_exactly_the_words():
    assert lexicon_for(["z", "a", "z"]) == {"a": (("AH",), ("EY",)), "z": (("Z", "IY"),)}


@pytest.mark.parametrize("entry", [{"z": ["Z EH D"]}, {" Z": ["z  eh1 d", "Z EH D"]}, {"z": "Z EH D"}])
def test_a_supplied_entry_replaces_the_dictionary(entry):
    assert lexicon_for(["z"], entry | {"unused": ["AH", "EY"]}) == {"z": (("Z", "EH", "D"),)}


def test_unknown_words_are_all_named_and_can_be_supplied():
    with pytest.raises(InputError, match=r"'blorp', 'zzyx'.*pronunciations") as raised:
        lexicon_for(["zzyx", "bin", "blorp"])
    assert raised.value.code == "unknown_word"
    assert lexicon_for(["blorp"], {"blorp": ["B L AO R P"]}) == {"blorp": (("B", "L", "AO", "R", "P"),)}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"z": ["Z E D"]}, "holds 'E'"),
        ({"z": []}, "empty"),
        ({"z": [" "]}, "1 to 50 phones"),
        ({"z": ["Z", "EH", "D"]}, "one string"),
        ({"z": [f"Z {phone}" for phone in PHONES]}, "more than 10 variants"),
        ({"new york": ["N UW"]}, "2 words"),
        ({"?": ["N UW"]}, "not for a word"),
    ],
)
def test_a_bad_entry_is_refused_even_if_unused(entry, message):
    with pytest.raises(InputError, match=message) as raised:
        lexicon_for(["bin"], entry)
    assert raised.value.code == "bad_pronunciation"


def test_every_phone_has_a_viseme_that_names_it():
    text = "the quick beige fox jumped in a thin hat watch how she sang her joy you could lie zoo go very far"
    spoken = lexicon_for([*text.split(), "law"])
    assert {phone for variants in spoken.values() for phones in variants for phone in phones} == set(PHONES)
    assert len(PHONES) == 39
    assert all(phone.lower() in VISEME_OF[phone].split("-") for phone in PHONES)
    assert VISEME_OF["B"] == VISEME_OF["M"] == "p-b-m"


def test_checking_a_request_loads_no_heavy_library():
    code = "import sys; from v2t_models.language import bigram, jsgf, lexicon, script; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numba", "cv2", "sklearn", "scipy"} & set(loaded.split())
