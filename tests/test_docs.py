import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def nodes_of(page, *types):
    tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")))
    return [node for node in tree.walk() if node.type in types]


def anchors_of(page):
    """As GitHub makes them from headings."""
    titles = (heading.children[0].content for heading in nodes_of(page, "heading"))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    for node in nodes_of(page, "link", "image"):
        url = urlsplit(node.attrs.get("href") or node.attrs["src"])
        target = page.parent / url.path if url.path else page
        if not url.scheme and not (
            target.exists() and (not url.fragment or url.fragment in anchors_of(target))
        ):
            yield url.geturl()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(page):
    assert list(broken_links(page)) == []


def test_a_missing_page_picture_or_anchor_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# It's `here`\n\n[a](#its-here) [b](page.md#gone) [c](gone.md) ![d](gone.png)")
    assert list(broken_links(page)) == ["page.md#gone", "gone.md", "gone.png"]
