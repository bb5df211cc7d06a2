from playwright.sync_api import expect

from tests.support.browser import check_page, give_key, key_of


def test_a_key_starts_a_session_and_is_kept_nowhere(page, client):
    page.goto("./")
    give_key(page, "not-a-key")
    expect(page.get_by_role("alert")).to_contain_text("not accepted")
    check_page(page, "login")
    give_key(page, f" {key_of(client)} ")
    expect(page.get_by_role("heading", name="Cases")).to_be_focused()
    check_page(page, "cases-empty")
    assert key_of(client) not in f"{page.context.storage_state()}{page.content()}"
    assert page.evaluate("document.cookie") == ""
    page.reload()
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_label("Key or token")).to_be_visible()
    assert not page.context.cookies()
