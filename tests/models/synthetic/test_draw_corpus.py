from collections import Counter

import pytest

from v2t_models.errors import InputError
from v2t_models.evaluation.corpus import load_corpus
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.synthetic.corpus import MAX_CLIPS, draw_corpus


def test_the_folder_reads_back_as_a_synthetic_corpus(drawn_corpus):
    assert load_corpus(drawn_corpus.train[0].path.parents[1]) == drawn_corpus
    assert drawn_corpus.synthetic


def test_training_covers_the_grammar_evenly_and_no_sentence_repeats(drawn_corpus):
    counts = Counter(word for utterance in drawn_corpus.train for word in utterance.words)
    assert set(counts) == parse_jsgf(drawn_corpus.grammar).vocabulary
    assert max(counts.values()) - min(counts.values()) <= 1
    utterances = drawn_corpus.train + drawn_corpus.test
    assert len({utterance.words for utterance in utterances}) == len(utterances)


def test_the_seed_decides_every_byte(tmp_path):
    def clips(name, seed):
        shares = []
        corpus = draw_corpus(tmp_path / name, train=1, test=1, seed=seed, progress=shares.append)
        assert shares == [0.5, 1]
        return [utterance.path.read_bytes() for utterance in corpus.train + corpus.test]

    assert clips("first", seed=3) == clips("again", seed=3) != clips("other", seed=4)


@pytest.mark.parametrize(("train", "test"), [(0, 1), (1, 0), (MAX_CLIPS, 1)])
def test_impossible_sizes_are_refused(tmp_path, train, test):
    with pytest.raises(InputError, match="at least one clip"):
        draw_corpus(tmp_path, train, test)
