"""These only judge text. No connection is made, and no name is looked up."""

from ipaddress import ip_address

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t.webhooks.addresses import check_address, checked_url
from v2t_models.errors import InputError

BARRED = ["169.254.1.1", "0.0.0.0", "224.0.0.1", "255.255.255.255", "::", "fe80::1", "ff02::1"]
DISGUISED = ["::ffff:169.254.1.1", "64:ff9b::a9fe:101"]


@pytest.mark.parametrize(
    "url",
    [
        *("https://cases.example/v2t?token=a", "https://10.1.2.3:8443/", "https://[fd00::1]/"),
        *("https://bücher.example/", "http://127.0.0.1:9000/a", "http://[::1]/", "HTTP://LocalHost/"),
    ],
)
def test_https_and_loopback_are_taken(url):
    assert checked_url(url, allow_http=False) == url


@pytest.mark.parametrize("url", ["http://cases.example/", "http://10.1.2.3/", "http://localhost.example/"])
def test_plain_http_needs_the_operators_leave(url):
    with pytest.raises(InputError, match="V2T_WEBHOOK_ALLOW_HTTP"):
        checked_url(url, allow_http=False)
    assert checked_url(url, allow_http=True) == url


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        *(
            (url, "whole URL")
            for url in ["", "cases.example", "ftp://a.example", "https://", "https://a..b/"]
        ),
        *(
            (url, "whole URL")
            for url in ["https://a.example:70000", "https://a b/", "https://[fe80::1%25e]/"]
        ),
        *((url, "password") for url in ["https://al:pw@a.example/", "https://token@a.example/"]),
        ("https://a.example/#b", "fragment"),
        *((f"https://[{a}]/" if ":" in a else f"https://{a}/", "link-local") for a in BARRED + DISGUISED),
        *((f"https://{host}/", "link-local") for host in ["0", "0xa9fe0101", "2851995905", "169.254.257"]),
    ],
)
def test_an_unsafe_url_is_refused_whatever_the_setting(url, cause):
    with pytest.raises(InputError, match=cause):
        checked_url(url, allow_http=True)


@pytest.mark.parametrize(
    ("address", "scheme"), [*((each, "https") for each in BARRED + DISGUISED), ("10.1.2.3", "http")]
)
def test_what_a_name_resolves_to_is_judged_too(address, scheme):
    with pytest.raises(InputError):
        check_address(ip_address(address), scheme, allow_http=False)


@given(st.text("a1.:/@[]%#?-xné\u200b "))
@settings(derandomize=True, max_examples=300, deadline=None)
def test_any_text_is_refused_or_stays_sound_once_stored(rest):
    try:
        url = checked_url(f"https://{rest}", allow_http=False)
    except InputError:
        return
    assert checked_url(str(url), allow_http=False) == url
