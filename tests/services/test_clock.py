import pytest

from v2t.clips.clock import Clock, read_error, read_start
from v2t_models.errors import InputError


@pytest.mark.parametrize(
    ("start", "error", "seconds", "expected"),
    [
        ("2027-03-14T21:05:09+01:00", 90, 1.25, "2027-03-14T21:03:40.250+01:00"),
        ("2027-03-14 21:05:09 -0530", -90, 0, "2027-03-14T21:06:39.000-05:30"),
        ("20271231t235959,5z", None, 0.5, "2028-01-01T00:00:00.000+00:00"),
        ("2027-03-28T01:59:59", 0, 2, "2027-03-28T02:00:01.000"),
        ("1970-01-01T00:00:00Z", -1_800_000_000, 0.9999, "2027-01-15T08:00:01.000+00:00"),
    ],
)
def test_a_fast_clock_is_put_back_and_no_zone_is_added(start, error, seconds, expected):
    assert Clock(read_start(start), error).at(seconds) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-14", "2027-03-14+01:00", "2027-03-14T21:05", "21:05:09", "01/02/2027 21:05:09"),
        *("2027-02-30T21:05:09", "2027-03-14T21:05:09 BST", "2027-03-14T21:05:09+25:00"),
        *("2027-03-14T09:05:09 PM", "0001-01-01T00:00:00", "9999-12-31T23:59:59", "1800000000"),
    ],
)
def test_a_start_that_would_need_a_guess_is_refused(text):
    with pytest.raises(InputError, match="recorder_start"):
        read_start(text)


def test_an_error_is_a_plain_signed_number():
    assert [read_error(text) for text in ("+90", "\N{MINUS SIGN}1.5", ".5", "0")] == [90, -1.5, 0.5, 0]
    for text in ("nan", "inf", "1,500", "1:30", "90 slow", "9" * 20):
        with pytest.raises(InputError, match="clock_error_seconds"):
            read_error(text)
