"""Files as programs write them."""

import codecs
import io
from zipfile import ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from praatio import textgrid

from tests.support.zips import zipped
from v2t_models.errors import InputError
from v2t_models.language.script import UNKNOWN_SPEECH, plain_script
from v2t_models.transcripts import formats, safe_xml, word
from v2t_models.transcripts.reading import read_transcript

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}OFFICER: Where were you?

00:00:003,000 --> 00:00:04,500
SMITH: <i>At</i>
home.
3
00:00:05,000 --> 00:00:06,000
- OFFICER: Who with?
- SMITH: My

4
00:00:06,000 --> 00:00:07,000

5
00:00:07,000 --> 00:00:08,000
Sister.
"""
VTT = """WEBVTT - an interview

STYLE
::cue { color: red }

NOTE not
spoken

first
00:01.000 --> 00:02.000 align:left
<v Officer>Where were you?</v>

00:03.000 --> 00:04.500
<v.loud Smith><c.red>At</c>&nbsp;<00:04.000>home.

00:05.000 --> 00:08.000
<v Officer>Who with?</v> <v Smith>My sister.</v>
"""
CTM = """;; two microphones
tape A 1.0 1.0 where 0.9
tape B 3.0 0.5 AT 0.9
tape B 3.5 1.0 home(2)
tape B 4.5 0.5 <sil>
tape B 6.0 0.5 my
tape B 6.5 0.5 sister
"""


def eaf(*tiers):
    """A tier is its attributes, with (start, end, text) in half seconds, or (parent's start, text)."""
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{at}" TIME_VALUE="{at * 500}"/>' for at in range(20))

    def annotation(*where, text):
        value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        if len(where) == 1:
            return f'<REF_ANNOTATION ANNOTATION_ID="r" ANNOTATION_REF="a{where[0]}">{value}</REF_ANNOTATION>'
        times = 'ANNOTATION_ID="a{0}" TIME_SLOT_REF1="t{0}" TIME_SLOT_REF2="t{1}"'.format(*where)
        return f"<ALIGNABLE_ANNOTATION {times}>{value}</ALIGNABLE_ANNOTATION>"

    body = "".join(
        f"<TIER {attributes}>"
        + "".join(f"<ANNOTATION>{annotation(*where, text=text)}</ANNOTATION>" for *where, text in annotations)
        + "</TIER>"
        for attributes, annotations in tiers
    )
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return f"{declaration}<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{body}</ANNOTATION_DOCUMENT>"


ELAN = eaf(
    ('TIER_ID="one" PARTICIPANT="Smith"', [(6, 9, "At home."), (12, 14, "My sister.")]),
    ('TIER_ID="French" PARENT_REF="one"', [(6, "Chez moi, dans la cuisine, tout le soir.")]),
    ('TIER_ID="Officer"', [(2, 4, "Where were you?")]),
    ('TIER_ID="Comments"', [(1, 2, "Looks away")]),
)
ELAN_BY_REFERENCE = eaf(
    ('TIER_ID="ref@Smith"', [(6, 9, "001"), (12, 14, "002")]),
    ('TIER_ID="tx@Smith" PARENT_REF="ref@Smith"', [(6, "At home."), (12, "My sister.")]),
    ('TIER_ID="ft@Smith" PARENT_REF="ref@Smith"', [(6, "Chez moi, dans la cuisine, tout le soir.")]),
)


def saved(document):
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def with_body(xml):
    return zipped({"word/document.xml": xml})


def check_answers(transcript):
    first = next(turn for turn in transcript.script if turn.is_subject)
    assert (transcript.words, first.start, first.end) == (("at", "home", "my", "sister"), 3, 4.5)


@pytest.mark.parametrize("text", [SRT, VTT, CTM, ELAN, ELAN_BY_REFERENCE], ids=range(5))
@pytest.mark.parametrize(
    ("mark", "encoding", "ending"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\r"),
        (codecs.BOM_UTF32_LE, "utf-32-le", " \n"),
    ],
)
def test_timed_formats_give_the_subjects_words_and_times(text, mark, encoding, ending):
    speaker = "B" if text is CTM else None
    transcript = read_transcript(mark + text.replace("\n", ending).encode(encoding), speaker)
    check_answers(transcript)
    assert read_transcript(transcript.text, speaker).words == transcript.words


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_a_textgrid_gives_one_tier_of_each_speaker(tmp_path, form):
    phones = [(3 + at / 10, 3.09 + at / 10, phone) for at, phone in enumerate(["AE1", "T", "HH", "OW1", "M"])]
    grid = textgrid.Textgrid()
    for name, entries in {
        "Smith - phones": phones,
        "Smith": phones,
        "Smith - words": [(3, 4, "at"), (4, 4.5, "home"), (4.5, 6, "sil"), (6, 7, "my"), (7, 8, "sister")],
        "Officer - words": [(0.00001, 2, 'Where, "exactly"?')],
    }.items():
        grid.addTier(textgrid.IntervalTier(name, entries, 0, 8))
    grid.save(str(tmp_path / "grid"), form, includeBlankSpaces=True)
    transcript = read_transcript((tmp_path / "grid").read_bytes().rstrip())
    check_answers(transcript)
    assert transcript.speakers == ("Officer", "Smith")
    assert transcript.ignored == ("The tier 'Smith - phones'", "The tier 'Smith'")


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_a_textgrid_that_is_cut_short_anywhere_is_refused(tmp_path, form):
    grid = textgrid.Textgrid()
    grid.addTier(textgrid.IntervalTier("Smith", [(1, 2, "at home"), (3, 4, "all night")], 0, 8))
    grid.addTier(textgrid.PointTier("tones", [(1, "H"), (2, "L")], 0, 8))
    grid.addTier(textgrid.IntervalTier("Officer", [(5, 6, "who with"), (7, 8, "go on")], 0, 8))
    grid.save(str(tmp_path / "grid"), form, includeBlankSpaces=True)
    text = (tmp_path / "grid").read_text().rstrip()
    assert read_transcript(text).words == ("at", "home", "all", "night")
    for length in range(text.index("\n"), len(text)):
        with pytest.raises(InputError, match="cut short"):
            read_transcript(text[:length])


@pytest.mark.parametrize(("text", "cue"), [(SRT, "6\n00:00:09,000 -->"), (VTT, "00:09.000 -->")])
def test_subtitles_that_end_in_a_cues_number_or_times_are_refused(text, cue):
    for length in range(1, len(cue)):
        with pytest.raises(InputError, match="cut short"):
            read_transcript(f"{text}\n{cue[:length]}")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_last_cue_may_be_a_number(gap):
    assert read_transcript(f"1\n00:00:01,000 --> 00:00:02,000{gap}42\n").words == ("forty", "two")


def test_a_word_table_is_read_without_its_header_or_footer():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Smith: not spoken"
    document.add_heading("Record of interview")
    for rows in (
        [("Person interviewed", "John Smith"), ("Date of interview", "14/03/2027")],
        [
            ("Tape counter times", "Person speaking", "Text"),
            ("00:01", "Green", "Where were you?"),
            ("00:03", "Smith", "At home.\nAll night."),
            ("", "", "Asleep."),
            ("00:09", "Green\nSmith", "Who with?\nMy sister."),
        ],
    ):
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    transcript = read_transcript(saved(document))
    assert " ".join(transcript.words) == "at home all night asleep my sister"
    assert (transcript.speakers, transcript.script[1].start) == (("Green", "Smith"), 3)


def test_tracked_changes_are_accepted_and_comments_left_out():
    document = docx.Document()
    paragraph = document.add_paragraph("Set ")
    for change, text in (
        ("del", "<w:delText>red</w:delText>"),
        ("moveFrom", "<w:t>at</w:t>"),
        ("ins", "<w:t>bl</w:t>"),
    ):
        paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}><w:r>{text}</w:r></w:{change}>"))
    document.add_comment(paragraph.add_run("ue now"), "Check this")
    paragraph.add_run(" please").font.strike = True
    assert read_transcript(saved(document)).script == plain_script(["set", "blue", "now"])


def test_an_alignment_gives_no_times():
    data = b"\n0\t9000\tsil \r9000 12000 LAY\r12000 12500 sp\r  12500  20000 red\r20000 30000 SIL"
    assert read_transcript(data).script == plain_script(["lay", "red"])


def test_a_ctms_alternatives_are_readings_and_its_doubts_unknown():
    rows = [
        "* * <ALT_BEGIN>",
        "1.0 0.2 going",
        "1.2 0.2 to",
        "* * <ALT>",
        "1.0 0.4 gonna",
        "* * <ALT_END>",
        "1.4 0.2 lay 0.1",
    ]
    script = read_transcript("\n".join(f"tape 1 {row}" for row in rows)).script
    assert [token for turn in script for token in turn.tokens] == [
        (("going", "to"), ("gonna",)),
        UNKNOWN_SPEECH,
    ]


def test_a_ctm_of_several_recordings_is_taken_whole_with_no_times():
    text = "one 1 0.5 0.2 lay\ntwo 1 0.1 0.2 red\n"
    assert read_transcript(text).script == plain_script(["lay"]) + plain_script(["red"])
    assert read_transcript(text, speaker="two").words == ("red",)


def cues(*texts):
    return "".join(
        f"{at}\n00:00:0{at},000 --> 00:00:0{at},900\n{text}\n\n" for at, text in enumerate(texts, 1)
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (cues(">> INTERVIEWER: Where?", ">> At home.", "All night.", ">> Really."), "at home all night"),
        (cues("INTERVIEWER: Tell me about", "the van.", "It was red."), "it was red"),
        (cues("SUSPECT: At home.", "- Sure?\n- Yes.", "OFFICER: Go on."), "at home"),
        (cues("- At home.", "42", "- All night."), "at home forty two all night"),
        (cues("LONDON", "BY TRAIN", "LONDON", "&lt;AGAIN&gt;"), "london by train london again"),
    ],
)
def test_a_cue_whose_speaker_is_not_known_is_not_the_subjects(text, words):
    assert " ".join(read_transcript(text).words) == words


@pytest.mark.parametrize("text", [cues("- Where?\n- At home."), cues(">> Where?", ">> At home."), CTM])
def test_voices_with_no_names_are_not_merged(text):
    with pytest.raises(InputError) as caught:
        read_transcript(text)
    assert caught.value.code == "speaker_not_chosen"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("café au lait".encode("cp1252"), "not text in UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Word"),
        (b"{\\rtf1 lay red}", "RTF"),
        (b"%PDF-1.7", "PDF"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "ODT"),
        (zipped({"xl/workbook.xml": ""}), "spreadsheet"),
        (b"<html><p>lay red", "HTML"),
        (b'{"text": "lay red"}', "JSON"),
        (with_body("<a/>")[:-20], "damaged"),
        (with_body("<a>" * 300 + "</a>" * 300), "damaged"),
        (with_body('<!DOCTYPE a [<!ENTITY b "lay">]><a><t>&b;</t></a>'), "DOCTYPE"),
        (with_body('<!DOCTYPE a [<!ENTITY b "lay">]><a><t>&b;</t></a>'.encode("utf-16")), "damaged"),
        (ELAN.replace("\n", "<!DOCTYPE a>").encode(), "DOCTYPE"),
        (ELAN[:-40].encode(), "damaged"),
        (b'File type = "ooTextFile"\nObject class = "TextGrid"\n', "damaged"),
        (b'File type = "ooTextFile"\nitem [' + b'text = "a\n' * 9, "damaged"),
        (SRT.replace("00:00:05,000", "five").encode(), "Line 9"),
        (VTT.replace("00:03.000", "00:03,000").encode(), "Line 13"),
        (f"{CTM}tape B now".encode(), "Line 8"),
        (b"0 9000 sil\n9000 lay\n", "Line 2: '9000 lay'"),
        (b"\n" * (formats.MAX_LINES + 1), "lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_transcript(data)
    assert caught.value.code == "bad_transcript"


@pytest.mark.parametrize(
    ("module", "limit"),
    [(formats, "MAX_BYTES"), (word, "MAX_BODY_BYTES"), (word, "MAX_PARTS"), (safe_xml, "MAX_NODES")],
)
def test_a_document_past_a_limit_is_refused(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    with pytest.raises(InputError, match="over 5 "):
        read_transcript(saved(docx.Document()))


def test_a_body_is_inflated_no_further_than_it_states():
    with ZipFile(stream := io.BytesIO(), "w") as package:
        package.writestr("word/document.xml", b"<t>lay</t>" + b" " * 2**20, compress_type=8)
        package.filelist[0].file_size = 10
    with pytest.raises(InputError, match="damaged"):
        read_transcript(stream.getvalue())
