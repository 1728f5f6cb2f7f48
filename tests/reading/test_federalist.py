import re
from collections import Counter

import pytest
from helpers import write

from stylonet import InputError, read_corpus
from stylonet.reading import federalist as source
from stylonet.reading.text import WORD


def test_the_groups(federalist):
    groups = Counter(d.author or d.work for d in federalist.documents)
    assert groups == {"Hamilton": 51, "Madison": 14, "Jay": 4, "disputed": 12, "joint": 3, None: 1}


def test_only_the_bodies_are_left(federalist):
    text = " ".join(d.text for d in federalist.documents)
    assert not re.search(r"PUBLIUS|HAMILTON|MADISON|FEDERALIST|To the People of|\[\d+\]", text)
    assert len(WORD.findall(text)) == pytest.approx(188_000, rel=0.01)


@pytest.mark.parametrize(
    ("author", "word", "rate"),
    [("Hamilton", "upon", 3.34), ("Madison", "upon", 0.18), ("Madison", "whilst", 0.31)],
)
def test_the_known_rates_of_markers(federalist, author, word, rate):
    own = " ".join(d.text for d in federalist.documents if d.author == author)
    words = WORD.findall(own.lower())
    assert 1000 * words.count(word) / len(words) == pytest.approx(rate, abs=0.01)


def test_a_changed_source_is_refused(monkeypatch):
    monkeypatch.setattr(source, "_SHA256", "0")
    with pytest.raises(InputError, match="reinstall"):
        read_corpus()


def ebook(numerals):
    return "".join(
        f"FEDERALIST No. {n}\n\nA Title\n\nMADISON\n\nTo the People of the State of New York:\n\n"
        f"Essay[1] of theirs.2 The end(3).\n\nPUBLIUS\n\n1. A footnote.\n\n"
        for n in numerals
    )


def test_an_ebook_loses_its_apparatus_and_its_bylines_give_no_labels(tmp_path):
    numerals = ["I", "II", "III", "IV", *range(5, 71), *range(70, 86)]
    papers = read_corpus(write(tmp_path / "pg18.txt", ebook(numerals))).documents
    assert [d.text for d in papers] == ["Essay of theirs. The end."] * 85
    assert (papers[0].author, papers[3].author, papers[57].author) == ("Hamilton", "Jay", None)


def test_a_truncated_ebook(tmp_path):
    with pytest.raises(InputError, match=r"lacks Federalist No\. 40"):
        read_corpus(write(tmp_path / "pg18.txt", ebook(range(1, 40))))
