import pytest

from v2t_models.errors import InputError
from v2t_models.evaluation.corpus import Corpus, Utterance, load_corpus

GRAMMAR = "public <s> = (lay | set) red;"
FILES = {
    "jo-train.txt": "two\none\n",
    "jo-test.txt": "three\n",
    "jo/one.mp4": "",
    "jo/one.wav": "",
    "jo/one.align": "0 9000 sil\n9000 12000 lay\n12000 20000 red\n",
    "jo/two.MPG": "",
    "jo/two.txt": "Set red.",
    "jo/three.dav": "",
    "jo/three.txt": "lay red",
    "other/one.mp4": "",
    "other/one.txt": "set red",
    "orders.jsgf": GRAMMAR,
}


def write(folder, changes=None):
    for name, content in (FILES | (changes or {})).items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.mark.parametrize(
    "train_list",
    [
        "two\none\n",
        "\ufefftwo \r\n\r\n# a note\r\n\tone",
        '"two",\r"one",\r,\r',
        "jo\\two.MPG\n./jo/one\n",
        "two.MPG\none.mp4\n",
    ],
)
def test_a_folder_is_read_however_its_list_is_typed(tmp_path, train_list):
    assert load_corpus(write(tmp_path, {"jo-train.txt": train_list})) == Corpus(
        train=(
            Utterance("two", tmp_path / "jo/two.MPG", ("set", "red")),
            Utterance("one", tmp_path / "jo/one.mp4", ("lay", "red")),
        ),
        test=(Utterance("three", tmp_path / "jo/three.dav", ("lay", "red")),),
        grammar=GRAMMAR,
        pronunciations={},
        synthetic=False,
    )


def test_lists_and_grammar_may_live_elsewhere(tmp_path):
    folder = write(tmp_path / "corpus", {"pronunciations.json": '\ufeff{"red": ["R IY D"]}'})
    given = {"few": "two", "held-out.lst": "other/one", "rules": "public <s> = red;"}
    for name, text in given.items():
        (tmp_path / name).write_text(text)
    corpus = load_corpus(folder, *(tmp_path / name for name in given))
    assert [clip.path for clip in corpus.train + corpus.test] == [
        folder / "jo/two.MPG",
        folder / "other/one.mp4",
    ]
    assert (corpus.grammar, corpus.pronunciations) == ("public <s> = red;", {"red": ["R IY D"]})


@pytest.mark.parametrize("text", ["Jo: Set red.", "Transcript of clip 2\n\n[00:00:01] Set red."])
def test_a_label_or_title_is_not_among_a_clips_words(tmp_path, text):
    assert load_corpus(write(tmp_path, {"jo/two.txt": text})).train[0].words == ("set", "red")


def test_the_grammar_is_optional(tmp_path):
    assert load_corpus(write(tmp_path, {"orders.jsgf": None})).grammar is None


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"jo-test.txt": None}, "no test list"),
        ({"al-train.txt": "one"}, "any of 'al-train.txt', 'jo-train.txt'"),
        ({"more.jsgf": GRAMMAR}, "any of 'more.jsgf', 'orders.jsgf'"),
        ({"jo-test.txt": "\n"}, "jo-test.txt: It names no clips"),
        ({"jo-test.txt": "three".encode("utf-16")}, "jo-test.txt is not UTF-8"),
        ({"jo-test.txt": "three".encode("utf-16-le")}, "jo-test.txt is not UTF-8"),
        ({"jo-test.txt": "four\nthree\nfive"}, "jo-test.txt: .*no video for 'four', 'five'"),
        ({"jo-test.txt": "three\njo/one.mp4"}, "Both lists hold 'one'"),
        ({"jo-test.txt": "three\nthree.dav"}, "'three' more than once"),
        ({"jo/one.avi": ""}, "any of 'jo/one.avi', 'jo/one.mp4'"),
        ({"jo-train.txt": None, "train.txt": "one"}, "any of 'jo/one.mp4', 'other/one.mp4'"),
        ({"jo/two.txt": None}, "two.MPG has no words"),
        ({"jo/two.txt": "set [unclear]"}, r"two.txt: '\[unclear\]'"),
        ({"jo/two.txt": "Q: Which?\nA: Set red."}, "two.txt: It holds more than one speaker"),
        ({"jo/two.txt": "t A 0.1 0.2 which\nt B 0.5 0.2 red"}, "two.txt: It holds more than one speaker"),
        ({"jo/one.txt": "set red"}, "different words"),
        ({"orders.jsgf": "public <s> = <t>;"}, "orders.jsgf: Line 1"),
        ({"pronunciations.json": '{"z": ["Z"],}'}, "pronunciations.json: .*line 1"),
        ({"pronunciations.json": '{"z": 1}'}, "pronunciations.json: .*at 'z'"),
        ({"pronunciations.json": '{"z": ["ZED"]}'}, "pronunciations.json: .*'ZED'"),
    ],
)
def test_what_is_missing_or_ambiguous_is_named(tmp_path, changes, message):
    with pytest.raises(InputError, match=message) as raised:
        load_corpus(write(tmp_path, changes))
    assert str(tmp_path) not in raised.value.detail


def test_a_missing_folder_or_list_is_named(tmp_path):
    with pytest.raises(InputError, match="no folder 'absent'"):
        load_corpus(tmp_path / "absent")
    with pytest.raises(InputError, match="absent cannot be read"):
        load_corpus(write(tmp_path), tmp_path / "absent")
