import pytest

from v2t_models.errors import InputError
from v2t_models.evaluation.corpus import load_talkers

SAID = {"s1": {"bba": "bin", "lba": "lay"}, "s2": {"sba": "set", "pba": "place", "bba": "blue"}}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def grid(videos, words, filed_under=None):
    files = {}
    for talker, clips in SAID.items():
        for name, word in clips.items():
            files[f"{videos.format(talker)}/{name}.mpg"] = ""
            place = words.format((filed_under or {}).get(talker, talker))
            files[f"{place}/{name}.align"] = f"0 9000 sil\n9000 12000 {word}\n"
    return files


def said_in(talkers):
    return {name: {clip.name: clip.words[0] for clip in clips} for name, clips in talkers.clips.items()}


@pytest.mark.parametrize(
    "files",
    [
        grid("{}", "{}"),
        grid("{}", "{}/align"),
        grid("{}", "alignments/{}"),
        grid("{0}/{0}", "alignments/{}"),
        grid("{}/video/mpg_6000", "{}/align"),
        grid("{}_processed", "{}_processed/align"),
        grid("video/{}/video/mpg_6000", "align/{}"),
        grid("{}", "alignments/{}", filed_under={"s1": "s2", "s2": "s1"}),
    ],
)
def test_every_form_of_grid_gives_the_same_talkers(tmp_path, files):
    litter = {"s1/Thumbs.db": "", "__MACOSX/s1/._bba.mpg": "", "audio_25k/s1/bba.wav": "", "README.txt": "Hi"}
    assert said_in(load_talkers(write(tmp_path, files | litter))) == SAID


def test_one_talkers_folder_is_shuffled_alike_each_time_and_split(tmp_path):
    files = {f"jo/{number:02}.{end}": "bin" for number in range(20) for end in ("dav", "txt")}
    folder = write(tmp_path, files) / "jo"
    corpus = load_talkers(folder).as_corpus()
    names = [clip.name for clip in corpus.train + corpus.test]
    assert (len(corpus.train), len(set(names))) == (16, 20)
    assert names != sorted(names)
    assert load_talkers(folder, most=6).clips == {"jo": corpus.train[:6]}
    with pytest.raises(InputError, match="only 4"):
        load_talkers(folder, most=4).as_corpus()


def test_with_lists_only_the_train_list_is_read(tmp_path):
    lists = {"s2-train.txt": "pba\nsba", "s2-test.txt": "\0 not a list"}
    talkers = load_talkers(write(tmp_path, grid("{}", "{}") | lists))
    assert said_in(talkers) == {"s2": {"pba": "place", "sba": "set"}}


def test_talkers_are_chosen_by_name(tmp_path):
    folder = write(tmp_path, grid("{}", "{}"))
    assert list(load_talkers(folder, ["s2"]).clips) == ["s2"]
    with pytest.raises(InputError, match=r"no talker 's3'.*'s1', 's2'"):
        load_talkers(folder, ["s3"])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.md": ""}, "no video"),
        (grid("data/{}", "data/{}"), "whose clips those in 'data/s1', 'data/s2'"),
        (grid("{}", "{}") | {"s1/video/bba.mp4": ""}, "share a name"),
        (grid("{}", "alignments/{}") | {"s3/bba.mpg": ""}, "bba.mpg has no words"),
        (grid("{}", "{}") | {"s1-test.txt": "bba"}, "no train list"),
    ],
)
def test_what_is_unclear_is_named_and_nobody_gets_anothers_words(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        load_talkers(write(tmp_path, files))
