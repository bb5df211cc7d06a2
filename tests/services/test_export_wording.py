import re
from decimal import Decimal
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t.exports.bands import (
    DOUBTFUL_FROM,
    SURE_FROM,
    Band,
    band_of,
    error_percent,
    fraction,
    marked,
    percent,
    ratio,
)
from v2t.exports.fonts import settable
from v2t.exports.spreadsheet import inert
from v2t.exports.wrapping import wrapped
from v2t.exports.writing import elapsed

quick = settings(max_examples=150, derandomize=True, deadline=None)


@quick
@given(st.floats(0.01, 1) | st.floats(0.8999, 0.9001) | st.floats(0.4999, 0.5001))
def test_no_confidence_is_rounded_up_or_across_a_band(confidence):
    for shown in (fraction(confidence), Decimal(percent(confidence)[:-1]) / 100):
        assert confidence - 0.0101 < float(shown) <= confidence
        assert shown < 1
        assert band_of(float(shown)) is band_of(confidence)
    assert (marked("word", confidence) == "word") == (confidence >= 0.9)


def test_the_edges_of_bands_and_figures():
    assert [band_of(each) for each in (0.9, 0.5, 0.49)] == [Band.SURE, Band.DOUBTFUL, Band.VERY_DOUBTFUL]
    assert [percent(each) for each in (0.29, 0.004, 0)] == ["29%", "<1%", "0%"]
    assert [error_percent(each) for each in (0.07, 0.0001, 1.2)] == ["7%", "1%", "120%"]
    assert [ratio(each) for each in (9.99, 10_000.0, 0.00012)] == ["9.9", "10,000", "0.00012"]
    assert [elapsed(each) for each in (0, 59.9996, 600, 3723.5)] == [
        "0:00.000",
        "1:00.000",
        "10:00.000",
        "1:02:03.500",
    ]


@pytest.mark.parametrize(
    "text", ["=A1", "+1", "-1", "@A1", "\t=A1", "\r=A1", " =A1", "\uff1dA1", "007", "1/2", "March 9", "true"]
)
def test_a_spreadsheet_neither_runs_nor_converts_text(text):
    assert inert(text) == f"'{text.strip()}"


@quick
@given(st.text(st.characters(exclude_categories=["Cs"], max_codepoint=0x58F) | st.sampled_from(" []?%李😀")))
def test_wrapping_loses_nothing_and_never_overruns(text):
    lines = wrapped(text, 12, len)
    assert all(len(line) <= 12 for line in lines)
    assert "".join("".join(lines).split()) == "".join(settable(text).split())


def test_what_the_font_lacks_is_spelt_out_and_the_rest_reads_the_right_way():
    assert wrapped("Zoë 李\u200b", 99, len) == ["Zoë [Li: U+674E U+200B]"]
    assert wrapped("[אבג?? 3%] [דה ו 99%]", 99, len) == ["[גבא?? 3%] [ו הד 99%]"]  # noqa: RUF001
    assert wrapped("محمد", 99, len) == ["\ufeaa\ufee4\ufea4\ufee3"]
    assert not re.search(r"\[\w+$", "\n".join(wrapped("aa [blue 97%] " * 9, 20, len)), re.MULTILINE)


def test_the_workbench_has_the_bands_of_the_exports():
    script = files("v2t_api.workbench").joinpath("static/review/confidence.js").read_text()
    assert list(map(float, re.findall(r"least: ([\d.]+)", script)))[:2] == [SURE_FROM, DOUBTFUL_FROM]
