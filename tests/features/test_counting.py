from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from helpers import prose, write
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from stylonet import InputError
from stylonet.features.counts import Counts
from stylonet.features.families import FAMILIES, table
from stylonet.features.ngrams import Table, count_ngrams
from stylonet.features.sentences import sentence_starts
from stylonet.features.tokens import characters, tokenise
from stylonet.features.wordlists import LISTS, word_list
from stylonet.reading.text import NAME, TOKEN, normalise
from stylonet.settings import configure


def random_texts(seed):
    rng = np.random.default_rng(seed)
    sizes = [*rng.integers(0, 6, 4), *rng.integers(0, 900, 3)]
    return [normalise("".join(rng.choice(list("ab é'猫.1"), n))) for n in rng.permutation(sizes)]


def rows(terms, counts):
    return [{t: n for t, n in zip(terms, row, strict=True) if n} for row in counts.toarray()]


def counted(text, family, **feature):
    counts = Counts([text])
    found = table(counts, family, configure({"name": "function_words", **feature}).feature)
    return rows(found.terms, counts.whole() @ found.counts)[0]


@pytest.mark.parametrize("seed", range(10))
def test_character_ngrams_match_scikit_learn(seed):
    texts = random_texts(seed)
    tokens = characters(texts)
    ours = count_ngrams(tokens, tokens.bounds, 2, 4, "")
    peer = CountVectorizer(analyzer="char", ngram_range=(2, 4), lowercase=False)
    theirs = peer.fit_transform(texts)
    assert rows(ours.terms, ours.counts) == rows(peer.get_feature_names_out(), theirs)


@pytest.mark.parametrize("seed", range(10))
def test_segments_add_up_to_the_whole_text(seed):
    texts = random_texts(seed)
    counts = Counts(texts)
    pairs = counts.ngrams(counts.tokens, 2, 2)
    tokens = [TOKEN.findall(text) for text in texts]
    expected = [Counter(f"{a} {b}" for a, b in pairwise(t)) for t in tokens]
    assert rows(pairs.terms, counts.whole() @ pairs.counts) == expected


def test_tokens_know_their_offsets():
    text = prose("Ash", 100) + ' "Oh!" 12猫'
    tokens = tokenise([text])
    assert tokens.starts.tolist() == [match.start() for match in TOKEN.finditer(text)]


def test_letter_pairs_lie_inside_words():
    assert counted("The hen, he", "letter_pairs") == {"th": 1, "he": 3, "en": 1}


def test_taylors_ratios_by_hand():
    counts = Counts(["No king of France and the queen and so with no more of that"])
    found = table(counts, "taylor_ratios", configure("taylor_ratios").feature)
    ratios = found.counts.toarray() / FAMILIES["taylor_ratios"].base(counts)
    # T10 is 6: no, the, so, with, no, that.
    assert ratios[0] == pytest.approx([2 / 6, 1 / 2, 1 / 6, 1 / 1, 1 / 6])


def test_a_slash_pools_inflections():
    found = counted("Work works upon us", "listed_words", words=["work/works", "whilst"])
    assert found == {"work/works": 2}


def test_names_are_masked_but_not_the_first_word_of_a_sentence():
    found = counted("Then we met Darcy. Darcy left", "phrases")
    assert (found[NAME], found["Then"], "Darcy" in found) == (2, 1, False)


def test_word_lists(tmp_path):
    assert [len(set(words)) for words in LISTS.values()] == [11, 30, 70, 165]
    own = write(tmp_path / "words.txt", "# mine\nUpon\r\n\r\nwhilst, upon\n", "utf-16")
    assert word_list(str(own)) == ("upon", "whilst")
    with pytest.raises(InputError, match="neither a file nor a word list"):
        word_list("tweedy")


def test_titles_and_initials_end_no_sentence():
    tokens = tokenise(['Mr. J. Smith came. "Why?" said he. Go'])
    assert np.flatnonzero(sentence_starts(tokens)).tolist() == [0, 4, 7]


@pytest.mark.parametrize("seed", range(5))
def test_selecting_terms_is_a_matrix_product(seed, monkeypatch):
    monkeypatch.setattr("stylonet.features.ngrams._AT_A_TIME", 7)
    rng = np.random.default_rng(seed)
    counts, pool = rng.poisson(0.5, (20, 6)), rng.random((9, 20)) < rng.random((9, 1)) ** 3
    table = Table(sparse.csr_array(counts.astype(np.float32)), list("abcdef"))
    expected = counts[:, [4, 0, 0, 4, 0]] * [1, 0, 1, 1, 0]
    assert np.array_equal(table.select(list("exaey")), expected)
    assert np.array_equal(table.select(list("exaey"), sparse.csr_array(pool)), pool @ expected)
