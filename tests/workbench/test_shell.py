import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import uvicorn
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from tests.support.browser import call_module, check_page, give_key, key_of, log_in, watched_page
from tests.support.pages import address, case_of, choose_files, fill, follow, is_at, press, sees
from v2t.enrolments.remedies import CHOOSE_FACE, confirm_drafts
from v2t_api.app import create_app
from v2t_api.server import listen, url_of
from v2t_api.workbench.serving import fingerprint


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


def test_a_lapsed_session_comes_back_to_what_was_being_typed(page, visit, client):
    visit("#/cases")
    press(page, "Open a case")
    fill(page, {"Reference": "2027/014", "Authority": "Warrant 88"})
    page.context.clear_cookies()
    press(page, "Open case")
    sees(page, "Your session has ended")
    expect(page.get_by_label("Reference")).to_be_hidden()
    give_key(page, key_of(client))
    is_at(page, "2027/014")
    assert len(client.get("/v1/cases")["items"]) == 1


def test_another_person_does_not_inherit_the_page(page, visit, client, client_for, subject):
    visit(address(case_of(client, subject)))
    page.context.clear_cookies()
    press(page, "Add a subject")
    fill(page, {"Label": "B"})
    press(page, "Add subject")
    give_key(page, key_of(client_for("stranger")))
    is_at(page, "Not found")
    check_page(page, "not-found")
    assert len(client.get(f"{case_of(client, subject)}/subjects")["items"]) == 1


def test_a_double_click_submits_once(page, visit, client):
    visit("#/cases")
    press(page, "Open a case")
    fill(page, {"Reference": "A", "Authority": "B"})
    page.get_by_role("button", name="Open case").evaluate("button => { button.click(); button.click(); }")
    is_at(page, "A")
    assert len(client.get("/v1/cases")["items"]) == 1


def test_it_works_under_a_proxys_prefix(browser, client, runtime, faceless_video):
    proxy = Starlette(routes=[Mount("/tools/v2t", create_app(runtime))])
    server = uvicorn.Server(uvicorn.Config(proxy, log_config=None, timeout_graceful_shutdown=1))
    case = client.post("/v1/cases", reference="A/1", authority="Warrant")["id"]
    with listen("127.0.0.1", 0) as listener, ThreadPoolExecutor() as thread:
        thread.submit(server.run, [listener])
        try:
            with watched_page(browser, f"{url_of(listener)}/tools/v2t/") as page:
                log_in(page, key_of(client), f"#/cases/{case}/clips")
                choose_files(page, [faceless_video])
                press(page, "Upload 1 file")
                follow(page, "wall.mp4")
                is_at(page, "wall.mp4")
        finally:
            server.should_exit = True


def test_the_page_is_never_cached_and_may_not_be_framed_or_run_inline_script(client):
    response = client.http.get("/")
    policy = response.headers["content-security-policy"]
    assert response.headers["cache-control"] == "no-store"
    assert {"frame-ancestors 'none'", "script-src 'self'", "default-src 'none'"} <= set(policy.split("; "))
    assets = re.findall(r'(?:src|href)="(workbench/[^"]+)"', response.text)
    assert {client.http.get(asset).status_code for asset in assets} == {200}
    assert client.http.get("/workbench/0123456789abcdef/main.js").status_code == 404


def test_any_change_to_a_file_gives_the_files_a_new_address(tmp_path):
    (tmp_path / "core").mkdir()
    seen = set()
    for name, text in ("core/a.js", "1"), ("core/a.js", "2"), ("b.css", ""):
        (tmp_path / name).write_text(text)
        seen.add(fingerprint(tmp_path))
    assert len(seen) == 3


def test_no_remedy_of_the_services_names_a_call_or_a_field(page):
    page.goto("./")
    remedies = [CHOOSE_FACE, confirm_drafts([uuid4()]), "body.keywords: Value error, give `frame_rate`"]
    shown = call_module(page, "core/wording.js", "(module, texts) => texts.map(module.plain)", remedies)
    assert not re.search("/v1|`|body", " ".join(shown))
    assert shown[-1] == "Keywords: give frame rate"
