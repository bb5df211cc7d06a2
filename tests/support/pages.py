"""What a person does on the workbench's pages."""

from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>&amp;\"'"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def fill(page, values):
    """Type into the fields on view, by their labels."""
    for label, value in values.items():
        page.get_by_label(label, exact=True).filter(visible=True).fill(value)


def choose_files(page, files):
    """With the keyboard. The files are paths, or a dict of names and bytes."""
    if isinstance(files, dict):
        files = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").press("Enter")
    chooser.value.set_files(files)


def sees(page, text):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def is_at(page, title):
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def address(path):
    """The page of an API path."""
    return path.replace("/v1", "#", 1)


def case_of(client, path):
    return f"/v1/cases/{client.get(path)['case_id']}"
