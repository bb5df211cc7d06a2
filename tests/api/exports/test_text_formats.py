import csv
from itertools import pairwise
from uuid import UUID, uuid4

import rustling
import tgt
from sqlalchemy import select, update

from tests.support.databases import on_sqlite
from tests.support.planted_exports import HOSTILE, SHOWN, TAMED, WORDS, make_unreadable
from tests.support.problems import problem
from tests.support.readers import htk_lattice, pdf_pages, run, subtitle_events
from v2t.searches.tables import SearchTarget
from v2t.transcriptions.tables import Transcription

pytestmark = on_sqlite

NOTICE = "(Machine lip-reading, not proof. Expected word error rate: 16% (simulated test, 120 words).)"
TEXT_FORMATS = "json", "txt", "srt", "vtt", "ctm", "csv", "textgrid", "eaf", "slf"


def tiers_of(path):
    """(start, end, text) in seconds, but for a TextGrid's blank intervals."""
    if path.suffix == ".eaf":
        (tiers,) = rustling.elan.ELAN.from_strs([path.read_text()]).tiers()
        return {
            name: [(each.start_time / 1000, each.end_time / 1000, each.value) for each in tier.annotations]
            for name, tier in tiers.items()
        }
    grid = tgt.read_textgrid(path, include_empty_intervals=True)
    assert all(a.start_time < a.end_time == b.start_time for tier in grid for a, b in pairwise(tier))
    return {
        tier.name: [(float(i.start_time), float(i.end_time), i.text) for i in tier if i.text] for tier in grid
    }


def rows_of(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbfkind,")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


def test_subtitles_mark_doubt_in_their_text_under_a_standing_notice(client, planted, export):
    for suffix in ("srt", "vtt"):
        assert subtitle_events(export(planted.transcription, suffix)) == [
            (0, 0.2, [NOTICE]),
            (0.2, 1.5, [" ".join(SHOWN[:3]), NOTICE]),
            (1.5, 2.5, ["[not read: mouth hidden]", NOTICE]),
            (2.5, 2.6, [NOTICE]),
            (2.6, 3, ["now", NOTICE]),
        ]
    client.post(f"{planted.transcription}/reviews", start=2, decision="reject")
    assert subtitle_events(export(planted.transcription, "srt"))[-1][2][0] == "[now 99%, disputed]"
    client.post(f"{planted.transcription}/reviews", start=2, decision="accept")
    assert subtitle_events(export(planted.transcription, "srt"))[-1][2][0] == "now"


def test_a_keyword_is_never_markup_in_subtitles(planted, export):
    for suffix in ("srt", "vtt"):
        events = subtitle_events(export(planted.search, suffix))
        assert [start for start, *_ in events] == [0, 0.5, 0.7, 0.9, 1.1, 1.5, 2.5]
        best, awkward, notice = events[2][2]
        assert best == "Possible hit: [blue 97%]"
        assert awkward.endswith("李 محمد דוד?? 30%]")
        assert "none.png" in awkward
        assert not {"{\\b1}", "{\\an8}"} & {awkward[n : n + size] for n in range(99) for size in (5, 6)}
        assert "miss rate is unknown" in notice
        assert "does not show" in notice
    assert "<b>x</b>" in awkward


def test_a_search_of_many_targets_is_shown_a_clip_and_a_face_at_a_time(
    client, runtime, planted, export, other_video
):
    ours, other = planted.clip["id"], client.upload(f"/v1/cases/{planted.case}/clips", other_video)["id"]
    with runtime.transaction() as tx:
        (first,) = tx.scalars(select(SearchTarget))
        later = {
            "search_id": first.search_id,
            "coverage": first.coverage | {"start": 5, "end": 6, "gaps": []},
        }
        tx.add_all(
            SearchTarget(position=n, clip_id=UUID(clip), **later) for n, clip in ((1, ours), (2, other))
        )
    problem(client.http.get(f"{planted.search}/export?format=eaf"), 422, "clip_not_chosen")
    assert tiers_of(export(planted.search, "eaf", clip_id=ours))["gaps"][-1] == (3, 5, "[not searched]")
    assert tiers_of(export(planted.search, "eaf", clip_id=other))["hits"] == []
    assert "Clip 2: It covers 0:05.000 to 0:06.000" in export(planted.search, "txt").read_text()
    with runtime.transaction() as tx:
        tx.execute(update(SearchTarget).filter_by(position=1).values(face_ids=(uuid4(),)))
    problem(client.http.get(f"{planted.search}/export?format=eaf&clip_id={ours}"), 422, "format_does_not_fit")


def test_nist_scores_the_ctm_with_its_confidences(planted, export, tmp_path):
    path, clip = export(planted.transcription, "ctm"), planted.clip["id"]
    assert "Validated" in run("sctk", "ctmValidator", "-i", path)
    (said := tmp_path / "said.stm").write_text(f"{clip} 1 A 0 3 set red 'em now\n")
    scored = run("sctk", "sclite", "-r", said, "stm", "-h", path, "ctm", "-o", "sgml", "stdout")
    assert """C,"set","set",0.200+0.500,0.900000:S,"red","blue",0.500+0.900,0.899900:""" in scored
    assert "2.600+2.900,0.999900" in scored
    assert ";; 1.500 to 2.500 s: [not read: mouth hidden]" in path.read_text()


def test_a_spreadsheet_has_doubts_in_its_cells_and_nothing_to_run(client, client_for, planted, export):
    client.post(f"{planted.search}/reviews", position=0, decision="correct", text=HOSTILE, note="x" * 10_000)
    client.post(f"/v1/clips/{planted.clip['id']}/readings", text="long " * 19_000)
    rows = rows_of(export(planted.transcription, "csv"))
    assert [
        (row["text"], row["confidence"], row["band"]) for row in rows if row["kind"] in ("word", "gap")
    ] == [
        ("set", "0.9000", "sure"),
        ("[blue? 89%]", "0.8999", "doubtful"),
        ("['em?? 49%]", "0.4999", "very doubtful"),
        ("[not read: mouth hidden]", "", ""),
        ("now", "0.9999", "sure"),
    ]
    assert [row["clock_start"] for row in rows if row["text"] == "now"] == ["2027-03-15T00:00:01.600+01:00"]
    rows += rows_of(export(planted.search, "csv"))
    assert {row["exhibit"] for row in rows} == {"", "'" + TAMED.replace(";@", ";'@")}
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@\t\r"))]
    assert max(len(cell) for row in rows for cell in row.values()) <= 32_767
    assert [row["likelihood_ratio"] for row in rows if row["kind"] == "hit"] == ["9.9", "9.9"]


def test_tiers_hold_words_doubts_gaps_and_reviews_with_no_overlap(client, planted, export):
    client.post(f"{planted.transcription}/reviews", position=1, decision="unsure", note=HOSTILE)
    client.post(f"{planted.transcription}/reviews", decision="accept")
    client.post(f"/v1/clips/{planted.clip['id']}/readings", text="past the end", start=5)
    for suffix in ("textgrid", "eaf"):
        tiers = tiers_of(export(planted.transcription, suffix))
        assert tiers["words"] == [(each[1], each[2], shown) for each, shown in zip(WORDS, SHOWN, strict=True)]
        assert tiers["confidence"][1] == (0.5, 0.9, "89% doubtful")
        assert tiers["alternatives"] == [(0.5, 0.9, "blew 7%")]
        assert tiers["gaps"][0][:2] == (1.5, 2.5)
        assert "fallible" in tiers["notice"][0][2]
        assert "Accepted the whole result" in tiers["reviews"][0][2]
        assert tiers["reviews 2"][0][2].endswith(f"Was unsure of the word [blue? 89%]. Note: “{TAMED}”")
        hits = tiers_of(export(planted.search, suffix))
        assert (hits["hits"], hits["hits 2"]) == (
            [(0.5, 0.9, "[blue 97%]")],
            [(0.7, 1.1, f"[{TAMED}?? 30%]")],
        )
        for tier in (*tiers.values(), *hits.values()):
            assert all(start < end for start, end, _ in tier)
            assert all(a[1] <= b[0] for a, b in pairwise(tier))


def test_a_lattice_has_one_start_and_keeps_its_scores_apart(planted, export):
    nodes, links = htk_lattice(export(planted.transcription, "slf").read_text())
    words = [
        (each.W, nodes[each.S], nodes[each.E], float(each.a), float(each.l))
        for each in links
        if each.W != "!NULL"
    ]
    assert words == [
        ("set", 0.2, 0.5, -12.5, -1.25),
        ("'em", 0.3, 0.5, -14, -2.5),
        ("<gap>", 0.5, 2.5, 0, 0),
        ("now", 2.5, 3, -3, -0.5),
    ]
    assert len(links) == len(words) + 3
    assert "A lattice of visemes" in export(planted.transcription, "slf", level="viseme").read_text()


def test_text_gives_each_kind_of_result_with_its_cautions(planted, export):
    text = export(planted.transcription, "txt").read_text()
    assert " ".join(SHOWN[:3]) in text
    assert "Its 95% interval is 10% to 20%." in text
    assert f"Clip 1: {TAMED}, SHA-256 {planted.clip['sha256']}" in text
    text = export(planted.search, "txt").read_text()
    assert "* A hit is a place to look" in text
    assert "1.00 s in 1 gap could not be read" in text
    assert "“set” | “lay” | 9.9\n" in export(planted.comparison, "txt").read_text()


def test_every_format_says_what_it_is_and_when_not_to_trust_it(runtime, planted, export):
    def texts():
        yield from (export(planted.transcription, each).read_text().lower() for each in TEXT_FORMATS)
        yield pdf_pages(export(planted.transcription, "pdf"))[0].lower()

    with runtime.transaction() as tx:
        tx.execute(update(Transcription).values(expected_word_error_rate=None))
    assert all("machine lip-reading" in text and "error rate is unknown" in text for text in texts())
    with runtime.transaction() as tx:
        tx.execute(update(Transcription).values(in_enrolment=True))
    assert all("do not apply" in text for text in texts())
    make_unreadable(runtime, planted.transcription)
    assert all("unreadable" in text for text in texts())
    assert subtitle_events(export(planted.transcription, "vtt"))[0][2][0] == "[not read: no speech]"
    assert [link.W for link in htk_lattice(export(planted.transcription, "slf").read_text())[1]] == ["<gap>"]
    assert [tiers_of(export(planted.transcription, each))["words"] for each in ("eaf", "textgrid")] == [
        [],
        [],
    ]
