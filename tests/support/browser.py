"""The `chromium` on PATH, with pages that must stay free of errors and keep to their own origin."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
PATIENCE_MS = 120_000
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_REFUSAL = re.compile(r"Failed to load resource: (the server responded with a status of 4|net::ERR_)")
_SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => [id, nodes.map((node) => node.html)])"""


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*_QUIET, "--disable-gpu"])
        yield browser
        browser.close()


@contextmanager
def watched_page(browser, url):
    """A page with its own cookies. A CSP violation is a console error; the API's refusals are not counted."""
    faults = []

    def on_console(message):
        refusal = _REFUSAL.match(message.text) and "/v1/" in message.location["url"]
        if message.type == "error" and not refusal:
            faults.append(f"{message.text} at {message.location['url']}")

    size = {"width": 1280, "height": 800}
    with browser.new_context(base_url=url, viewport=size, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("request", lambda sent: sent.url.startswith((url, "data:")) or faults.append(sent.url))
        try:
            yield context.new_page()
        finally:
            assert not faults


def log_in(page, key, at="#/cases"):
    page.goto(f"./{at}")
    give_key(page, key)
    expect(page.locator("#page h1")).to_be_visible()


def give_key(page, key):
    page.get_by_label("Key or token").fill(key)
    page.get_by_role("button", name="Log in").click()


def key_of(client):
    return client.http.headers["Authorization"].removeprefix("Bearer ")


def check_page(page, name):
    """axe finds nothing serious, and nothing is too wide. With V2T_SCREENSHOTS set, a picture goes there."""
    if folder := os.environ.get("V2T_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    assert not page.evaluate(_SERIOUS_VIOLATIONS)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def call_module(page, path, function, argument):
    """The result of the JavaScript `function(module, argument)`, for one of the workbench's modules."""
    module = f"await import(new URL('{path}', document.scripts[0].src))"
    return page.evaluate(f"async (argument) => ({function})({module}, argument)", argument)
