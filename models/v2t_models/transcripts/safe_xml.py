"""XML that somebody else wrote, parsed in bounded memory and with no entities."""

from typing import TypeAlias

from lxml import etree

from v2t_models.transcripts.record import bad_transcript, damaged

MAX_NODES = 3_000_000
"""Tags and attributes. Each takes over 100 bytes once parsed."""

Element: TypeAlias = etree._Element


def root_of(xml: bytes, kind: str) -> Element:
    """`xml` is UTF-8, whatever it declares, so that no other encoding can hide a definition."""
    if b"<!DOCTYPE" in xml:
        raise bad_transcript(f"The {kind} has a DOCTYPE, which is not read. Open it and save it again.")
    if xml.count(b"<") + xml.count(b"=") > MAX_NODES:
        raise bad_transcript(f"The {kind} has over {MAX_NODES:,} tags and attributes. Split it up.")
    try:
        return etree.fromstring(xml, etree.XMLParser(encoding="utf-8", resolve_entities=False))
    except etree.XMLSyntaxError:
        raise damaged(kind) from None
