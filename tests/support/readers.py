"""Exports read back by programs that had no part in writing them."""

import re
import subprocess
from types import SimpleNamespace

_FIELD = re.compile(r"""(\w+)=("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?!['"])(?:\\.|[^\s\\])+)\s*""")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def pdf_pages(path):
    """The text of each, by Poppler, on one line."""
    return [" ".join(page.split()) for page in run("pdftotext", "-raw", path, "-").split("\f")[:-1]]


def subtitle_events(path):
    """(start, end, lines) as FFmpeg would show them. What it takes for markup comes out as an ASS tag."""
    script = run("ffmpeg", "-v", "error", "-i", path, "-f", "ass", "-")
    events = (line.split(",", 9) for line in script.splitlines() if line.startswith("Dialogue:"))
    return [(float(each[1][-5:]), float(each[2][-5:]), each[9].split("\\N")) for each in events]


def htk_lattice(text):
    """No package reads SLF, so this follows the HTK Book's chapter on it, and its rules for strings."""
    header, nodes, links = {}, {}, {}
    for line in text.splitlines():
        if line.startswith("#"):
            continue
        assert not _FIELD.sub("", line), line
        fields = {name: re.sub(r"\\(.)", r"\1", value) for name, value in _FIELD.findall(line)}
        if "I" in fields:
            assert "N" in header
            nodes[int(fields["I"])] = float(fields["t"])
        elif "J" in fields:
            links[int(fields["J"])] = SimpleNamespace(
                **fields | {"S": int(fields["S"]), "E": int(fields["E"])}
            )
        else:
            header |= fields
    assert (list(nodes), list(links)) == (list(range(int(header["N"]))), list(range(int(header["L"]))))
    assert all(nodes[link.S] <= nodes[link.E] and link.S != link.E for link in links.values())
    assert len(nodes.keys() - {link.E for link in links.values()}) == 1, "One start"
    assert len(nodes.keys() - {link.S for link in links.values()}) == 1, "One end"
    return nodes, list(links.values())
