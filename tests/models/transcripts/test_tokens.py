import pytest

from v2t_models.transcripts.tokens import tokens_of


def likeliest(text):
    return " ".join(" ".join(token[0]) if token else "?" for token in tokens_of(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\u201cDon\u2019t\u201d \u2014 it's well-known\u2026 caf\u00e9", "don't it's well known cafe"),
        ("he said 'no.' Then left\u2014fast", "he said no then left fast"),
        ("I [inaudible] (unclear) xxx went [crosstalk 00:01:02]", "I ? went ?".lower()),
        ("so [laughs] no *coughs* yes", "so ? no ? yes"),
        ("so (pause) no [long pause] (.) (2.5) [nods] [00:01:02] yes", "so no yes"),
        ("I wa- went w-w-went I wa\u2014 went", "i ? went ? went i ? went"),
        ("um, I erm did, uh-huh", "? i ? did ?"),
        ("to Smyth(?) or f*** or ____ or \u2588\u2588 [inaudible", "to ? or ? or ? or ?"),
        ("he said \u043f\u0440\u0438\u0432\u0435\u0442 twice", "he said ? twice"),
        ("and/or 24/7 or 1/2", "and ? or ? or a half"),
        ("\u00a35.50 & 10% on the 3rd", "five pounds fifty and ten percent on the third"),
        ("at 10:30pm, 5kg, 50p, \u00a35k", "at ten thirty p m five kilos fifty p five thousand pounds"),
        ("14/03/2027", "fourteenth of march twenty twenty seven"),
        ("the 14th March or May 2", "the fourteenth of march or may second"),
        ("\x1b[32mit was 3\u2103 out\x1b[0m", "it was three ? out"),
        ("10-12 x-rays", "ten to twelve x rays"),
        ("a " + "7" * 5000, "a ?"),
    ],
)
def test_written_speech_is_read(text, expected):
    assert likeliest(text) == expected


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1905", {"nineteen oh five", "one thousand nine hundred and five"}),
        ("01/02/2027", {"the first of february", "january second", "one two"}),
        ("10:30", {"ten thirty", "half past ten"}),
        ("St", {"saint", "street"}),
        ("ANPR", {"a n p r"}),
        ("{ going to / gonna }", {"going to", "gonna"}),
    ],
)
def test_each_way_of_saying_it_is_a_reading(text, readings):
    assert readings <= {" ".join(reading) for reading in tokens_of(text)[0]}
