"""Records as people type them: labels, headers, numbers and stamps."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from v2t_models.errors import InputError
from v2t_models.language.script import plain_script
from v2t_models.transcripts.reading import read_transcript

TAKE = "set blue at f two now"
TURNS = ["Where were you?", "At home.", "Who with?", "My sister."]
ANSWERS = "at home my sister"

RECORD = """\
KENT POLICE
RECORD OF INTERVIEW
Person interviewed: John Smith
Date: 14/03/2027
Exhibit: JS/4
Interviewer: DC Jones
Subject: Burglary at 4 Mill Lane

JONES: Where were you on the night
of the burglary?
SMITH: At home. I told him: no.
Look: I never left.

Page 1 of 2
RECORD OF INTERVIEW
JONES: Who with?
Smith (cont'd): My
    sister.
End of transcript
"""


def said(text, **choice):
    return " ".join(read_transcript(text, **choice).words)


def refusal(text, **choice):
    with pytest.raises(InputError) as caught:
        read_transcript(text, **choice)
    return caught.value


def dialogue(form, names):
    return "\n".join(form.format(name=names[at % 2], text=text, at=at + 1) for at, text in enumerate(TURNS))


@pytest.mark.parametrize("text", [TAKE, "Set blue at F 2 now.", "SET BLUE AT F2 NOW", f"Subject: {TAKE}"])
@pytest.mark.parametrize(
    "title",
    [
        "",
        "Transcript of interview 3\n",
        "Transcript of interview 3\n\n",
        "# Take 3\n",
        "Date: 1/2/27\n",
        "RECORD OF INTERVIEW\n=====\n",
    ],
)
def test_a_short_take_is_one_turn_of_sure_words(title, text):
    transcript = read_transcript(title + text)
    assert transcript.script == plain_script(TAKE.split())
    assert list(transcript.ignored) == title.splitlines()[:1]


@pytest.mark.parametrize(
    "text",
    [
        "set\nblue\nat\nf\n2\nnow",
        "SET\nBLUE\nAT\nF\nTWO\nNOW",
        "Set\nblue\nat\nF\ntwo\nnow",
        "Set blue\nat F two now.",
        "Set blue at\nF two now.",
        "set blue\n\nat f two now",
        "Set  blue  at  F  two  now",
        "Set\tblue\tat\tF\ttwo\tnow",
        "Set blue - at F two: now",
        "1. set blue\n2. at f two\n3. now",
        "- set blue\n- at f two now",
        "[00:00:01] set blue at f two now",
    ],
)
def test_layout_is_not_taken_for_labels_or_titles(text):
    assert said(text) == TAKE


@pytest.mark.parametrize("title", ["Operation Falcon\n", "Kitchen camera\n\n", "Smith, 14 March 2027\n\n"])
def test_a_line_that_may_be_a_title_is_never_the_subjects(title):
    assert refusal(title + TAKE).code == "unclear_text"
    long = read_transcript(title + f"{TAKE}\n" * 20)
    assert (long.words, long.ignored) == (tuple(TAKE.split() * 20), (title.strip(),))
    assert not long.script[0].is_subject


@pytest.mark.parametrize(
    "form",
    [
        "{name}: {text}",
        "{name}:{text}",
        "{name} - {text}",
        "{name} \N{EN DASH} {text}",
        "[{name}] {text}",
        "({name}) {text}",
        "{name}\n{text}\n",
        "{name}\n\n{text}\n",
        "{name}:\n{text}",
        "{name}\t{text}",
        "{name}    {text}",
        "**{name}:** {text}",
        ">> {name}: {text}",
        "{at}  {name}: {text}",
        "{at}.\t{name}\t{text}",
        "14:0{at}\t{name}\t{text}",
        "14:0{at}:10 {name}: {text}",
        "[2:0{at} pm] {name}: {text}",
    ],
)
def test_only_the_subjects_turns_count(form):
    transcript = read_transcript(dialogue(form, ["DC Smith", "Mr O'Neill"]))
    assert (" ".join(transcript.words), transcript.speaker) == (ANSWERS, "Mr O'Neill")
    assert transcript.speakers == ("DC Smith", "Mr O'Neill")
    assert [(turn.is_subject, turn.start) for turn in transcript.script] == [(False, None), (True, None)] * 2


@pytest.mark.parametrize(
    "form",
    [
        "{name}  0:0{at}\n{text}\n",
        "[00:00:0{at}] {name}: {text}",
        "00:00:0{at}.000 {name} - {text}",
        "{name} (00:0{at}): {text}",
        "{name} [00:00:0{at}] {text}",
        "{name}: [00:0{at}] {text}",
        "00:0{at}\n{name}: {text}",
        "{name}\n00:00:0{at}\n{text}",
        "[{name}] 00:00:0{at}\n{text}\n",
        "0.0{at}\t{name}\t{text}",
        "[00:0{at}.000 --> 00:09.000] {name}: {text}",
    ],
)
def test_offsets_are_kept(form):
    transcript = read_transcript(dialogue(form, ["Speaker 1", "Speaker 2"]), speaker="speaker 2")
    assert " ".join(transcript.words) == ANSWERS
    assert [turn.start for turn in transcript.script] == [1, 2, 3, 4]


def test_hours_and_minutes_after_midnight_are_not_offsets():
    text = "\n".join(f"01:0{minute} Suspect: {'I was at home. ' * 20}" for minute in range(5))
    assert {turn.start for turn in read_transcript(text).script} == {None}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (dialogue("{name}. {text}", "QA"), ANSWERS),
        (dialogue("{name} {text}", "QA"), ANSWERS),
        (dialogue("{at} {name}{at}) {text}", "QA"), ANSWERS),
        ("Q: Where were you? A: At home. Q: Who with? A: My sister.", ANSWERS),
        ("Q: When?\nA: 10:30.", "ten thirty"),
        ("10:30 is when I left", "ten thirty is when i left"),
        ("A. Smith was there.", "a smith was there"),
        ("I told him: no.", "i told him no"),
        ("Yes - I did.\nYes - twice.", "yes i did yes twice"),
        ("1 2 three", "one two three"),
        ("Officer\nWhere?\nJones\nLondon\nOfficer\nWho with?\nJones\nMary", "london mary"),
        ("Q: Where?\nA: I was at my\n7\nsister's house that night.", "i was at my sister's house that night"),
        ("Operation Falcon\nOfficer\nWhere?\nJones\nAt home.\nOfficer\nGo on.", "at home"),
        ("Suspect: At home.\nUnknown male: He was not.\nSpeaker two: No.", "at home"),
        ('Time,Speaker,Text\n00:01,Officer,Where?\n00:03,Jo,"Well, at\nhome."', "well at home"),
        ("| Speaker | Text |\n|---|---|\n| Officer | Where? |\n| Jo | At home. |", "at home"),
        ("Officer  0:03\nWhere?\n\nJo  0:07\nAt home.\n\nAl Green stopped transcription", "at home"),
        ("Q. Where?\nA. At home.\nBY MS. LEE:\nQ. When?", "at home"),
        ("Speaker: John Smith\n\nAt home.", "at home"),
        ("interviewer: where\nsuspect: at home", "at home"),
        ("John Smith:\nAt home.\n\nMy sister.", ANSWERS),
    ],
)
def test_labels_are_told_from_speech(text, words):
    assert said(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "INTERVIEWER: Where were you?\nAt home.\nINTERVIEWER: Who with?\nMy sister.",
        "at home\nInterviewer: and then what happened\nmy sister",
        "Q. Tell me where you\nwere on the night of\nthe fire.\nAt home.\nQ. I see.\nWho with?\n\nMy sister.",
        "Interview 3\n\nDC Smith:\nWhere were you?\nAt home.\nSolicitor: Go on.\nMy sister.",
    ],
)
def test_bare_lines_between_an_interviewers_are_the_subjects(text):
    assert said(text) == ANSWERS


def test_a_police_record_is_read():
    transcript = read_transcript(RECORD)
    assert " ".join(transcript.words) == "at home i told him no look i never left my sister"
    assert (transcript.speakers, transcript.speaker) == (("JONES", "SMITH"), "SMITH")
    assert list(transcript.ignored) == [*RECORD.splitlines()[:7], "Page 1 of 2", "End of transcript"]
    assert transcript.text == RECORD


@pytest.mark.parametrize(
    ("names", "choice"),
    [
        (["Al Green", "John Smith"], {"speaker": "smith"}),
        (["AG", "JS"], {"subject_label": "John Smith"}),
        (["Al Green", "Mr J. Smith"], {"subject_label": "SMITH, John"}),
        (["DC Smith", "Suspect"], {"subject_label": "John Smith"}),
        (["Witness", "D.C. Smith"], {"speaker": "dc smith", "subject_label": "Witness"}),
        (["Al Green", "Interviewee"], {"subject_label": "S1"}),
        (["Suspect's solicitor", "Zoë"], {}),
        (["al", "john"], {"speaker": "John"}),
    ],
)
def test_the_subjects_label_is_chosen(names, choice):
    assert said(dialogue("{name}: {text}", names), **choice) == ANSWERS


@pytest.mark.parametrize(
    ("names", "choice", "code"),
    [
        (["Green", "Smith"], {}, "speaker_not_chosen"),
        (["A", "B"], {}, "speaker_not_chosen"),
        (["DC", "JS"], {}, "speaker_not_chosen"),
        (["Witness", "Suspect"], {}, "speaker_not_chosen"),
        (["DC Green", "PC Smith"], {}, "speaker_not_chosen"),
        (["Mrs Smith", "Suspect"], {"subject_label": "John Smith"}, "speaker_not_chosen"),
        (["Mary Smith", "Green"], {"subject_label": "John Smith"}, "speaker_not_chosen"),
        (["Mary Smith", "John Smith"], {"speaker": "Smith"}, "speaker_not_chosen"),
        (["Green", "Suspect"], {"speaker": "Smith"}, "unknown_speaker"),
    ],
)
def test_no_label_is_guessed(names, choice, code):
    error = refusal(dialogue("{name}: {text}", names), **choice)
    assert error.code == code
    assert all(repr(name) in error.detail for name in names)


@pytest.mark.parametrize(
    "text",
    [
        "Green: Where were you?\nAt home.\nGreen: Who with?\nMy sister.",
        "Green: Where were you?\nAt home.",
        "Officer: Where?\nAt home.\nOfficer: Who with?\nMy sister.\nGreen: That will do.",
    ],
)
def test_bare_lines_and_a_plain_name_need_a_choice(text):
    assert "'unlabelled'" in refusal(text).detail
    assert said(text, speaker="unlabelled").startswith("at home")


PARTS = [
    *"QA:. \n\t-[]()/{}é£½²",
    "Smith",
    "DC Jo",
    "0:03",
    "14",
    ">>",
    "yes",
    "Date",
    "00:00:01 --> 00:00:02",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_gives_bare_words_or_a_refusal(text):
    try:
        script = read_transcript(text).script
    except InputError:
        return
    readings = [reading for turn in script for token in turn.tokens for reading in token]
    assert all(readings)
    assert all(
        word.isascii() and word.replace("'", "").isalpha() and word.islower()
        for each in readings
        for word in each
    )
