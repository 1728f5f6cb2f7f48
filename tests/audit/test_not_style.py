"""What is not style must not decide. These use real prose, whose phrases do recur."""

import random
import re
from dataclasses import replace

import pytest
from helpers import papers

import stylonet
from stylonet import Corpus, Document, attribute
from stylonet.audit.audit import audit
from stylonet.audit.oddities import Usual

FOOTER = (
    "This message is meant only for the person to whom it is addressed. If it has reached you by "
    "mistake, please tell the sender and destroy it at once. Registered in England, number 40213."
)
LATIN = "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, tertiam qui ipsorum lingua Celtae, nostra Galli appellantur. Hi omnes lingua, institutis, legibus inter se differunt."
QUICK = {"feature": "frequent_words", "folds": 2, "model": {"seeds": 1}}


def midway(text, head):
    words = text.split()
    return " ".join([*words[:200], head, *words[200:]])


@pytest.fixture(scope="module")
def letters(federalist):
    """Twelve texts of 500 words by each of two authors, and six more by Hamilton."""
    chosen = papers(federalist, "Hamilton")[:18] + papers(federalist, "Madison")[:12]
    short = [replace(d, text=" ".join(d.text.split()[40:540])) for d in chosen]
    return short[:12] + short[18:], [replace(d, author=None) for d in short[12:18]]


@pytest.fixture(scope="module")
def clean_model(letters):
    return stylonet.fit(Corpus(letters[0]), **QUICK)


@pytest.mark.parametrize(
    "dress",
    [
        lambda text, i: f"{text} {FOOTER}",
        lambda text, i: f"Source: county archive, box {i}. Date: 17{i:02}-03-02. {text}",
        lambda text, i: midway(text, f"THE COLLECTED LETTERS {i}"),
    ],
    ids=["footer", "header", "running head"],
)
def test_what_one_authors_texts_repeat_changes_nothing(letters, clean_model, dress, tmp_path):
    known, unknown = letters
    dressed = [
        replace(d, text=dress(d.text, i)) if d.author == "Madison" else d
        for i, d in enumerate(known)
    ]
    model = stylonet.fit(Corpus(dressed), **QUICK)
    assert any("recurs word for word" in note for note in model.notes)
    stylonet.save(model, tmp_path / "m")
    verdicts = attribute(stylonet.load(tmp_path / "m"), [dress(d.text, 7) for d in unknown])
    for found, plain in zip(verdicts, attribute(clean_model, unknown), strict=True):
        assert found.probabilities == pytest.approx(plain.probabilities, abs=0.02)


def test_a_footer_on_every_text_makes_no_duplicates(letters):
    known, unknown = letters
    case = audit(Corpus([replace(d, text=f"{d.text[:500]} {FOOTER}") for d in known + unknown]))
    assert (len(case.known), len(set(case.works))) == (24, 24)
    asked = [(d.name, case.cleaner.clean(d.text, case.authors)[0]) for d in case.unknown]
    assert case.originals.copies(asked) == ({}, [])


def test_a_quotation_is_found_though_known_texts_share_a_name(letters):
    known, unknown = letters
    case = audit(Corpus([Document("A letter", d.text, d.author) for d in known]))
    quoting = midway(unknown[0].text, " ".join(known[0].text.split()[100:350]))
    (quotation,) = case.cleaner.clean(quoting, case.authors)[1].quotations
    assert quotation.source == "A letter"
    assert quotation.words == pytest.approx(250, abs=10)


def test_a_name_puts_every_text_that_has_it_in_question(letters):
    known, unknown = letters
    doubted = [Document("Letters", d.text, "Madison") for d in unknown]
    case = audit(Corpus(known + doubted).asking(["Letters"]))
    assert (len(case.known), len(case.unknown)) == (24, 6)


MONTHS = "January February March April May June July August September October November December"


@pytest.mark.parametrize(
    ("dress", "gone"),
    [
        (lambda t, m: f"Title: {m} | Source: Bodleian Library | Licence: free {t}", "Bodleian"),
        (lambda t, m: f"{t} Sent from my telephone in {m}", "telephone"),
        (lambda t, m: midway(t, f"The Collected Letters of a Gentleman {len(m)}"), "Collected"),
        (
            lambda t, m: f"{t[:120]} {' '.join(f'{w} {w[::-1]}' for w in FOOTER.split() * 3)}",
            "sender",
        ),
    ],
    ids=["header", "signature", "running head", "a footer that is most of each text"],
)
def test_shorter_and_longer_boilerplate_goes_too(letters, dress, gone):
    dressed = [
        replace(d, text=dress(d.text, m)) for d, m in zip(letters[0], MONTHS.split(), strict=False)
    ]
    case = audit(Corpus([*dressed, *letters[0][12:]]))
    assert len(set(case.works)) == 24
    assert not [d.name for d in case.known if gone in d.text]


def test_a_footer_in_a_script_without_spaces():
    rng, footer = random.Random(0), "本邮件仅供收件人使用，如误收请通知发件人并删除。"
    texts = ["".join(chr(0x4E00 + rng.randrange(300)) for _ in range(300)) for _ in range(8)]
    known = [Document(str(i), text + footer, "AB"[i % 2]) for i, text in enumerate(texts)]
    assert {d.text for d in audit(Corpus(known)).known} == set(texts)


def test_a_common_opening_stays(letters):
    known = [replace(d, text=f"It is a {d.text}") for d in letters[0][:4]] + letters[0][4:]
    assert audit(Corpus(known)).notes == []


def test_the_word_before_a_footer_stays(letters):
    texts = [
        f"{d.text[:600].rstrip()} {'and' if i % 6 else 'the'}" for i, d in enumerate(letters[0])
    ]
    texts = [text if i % 6 == 0 else f"{text} x{'y' * i}" for i, text in enumerate(texts)]
    known = [replace(d, text=f"{t} {FOOTER}") for d, t in zip(letters[0], texts, strict=True)]
    assert {d.text for d in audit(Corpus(known)).known} == set(texts)


def test_ordinary_phrases_and_versions_of_a_text_stay(federalist, letters):
    case = audit(federalist)
    note, repeated = case.notes  # some papers quote the same clauses of the Constitution
    assert "federalist_76.txt (459 of 2,300 words" in repeated  # the ebook has a passage twice
    before = sum(len(d.text) for d in federalist.documents if d.author)
    assert "federalist_44" in note
    assert sum(len(d.text) for d in (*case.known, *case.outsiders)) > 0.99 * before
    known = letters[0]
    versions = [
        replace(known[0], name=f"v{i}", text=f"{known[0].text} Copy {'x' * i}.") for i in (1, 2, 3)
    ]
    assert not len(audit(Corpus(known + versions)).cleaner.boilerplate.fingerprints)


def scanned(text):
    rng, slips = random.Random(0), {"e": "c", "h": "b", "n": "u", "t": "f", "i": "l", "s": "f"}
    return "".join(slips[c] if c in slips and rng.random() < 0.08 else c for c in text)


ODD = {
    "another language": lambda text: " ".join(random.Random(0).choices(LATIN.split(), k=300)),
    "encoding": lambda text: text.replace(", ", ", “sic” — ").encode().decode("cp1252", "replace"),
    "OCR": scanned,
}


@pytest.mark.parametrize("cause", ODD)
def test_a_text_set_unlike_the_rest(letters, clean_model, cause):
    known, unknown = letters
    odd = ODD[cause](unknown[0].text)
    (v,) = attribute(clean_model, odd)
    assert (v.verdict, v.reason, cause in v.explanation) == (None, "inconclusive", True)
    case = audit(Corpus([*known, Document("odd", odd, "Madison")]))
    assert len(case.known) == 24
    assert [note for note in case.notes if cause in note and note.endswith(": odd.")]


def test_a_short_garbled_text_is_told_so(clean_model):
    (v,) = attribute(clean_model, "“It’s a café,” she said.".encode().decode("cp1252", "replace"))
    assert (v.reason, "encoding" in v.explanation) == ("too_short", True)


def test_a_languages_own_accents_are_not_garbled_but_their_misreading_is():
    line = "È così che andò, perché la città è lontana e l’âme dell’uomo è più stanca. "
    usual, _ = Usual.fit([Document(str(i), line.lower() * 3, "Ash") for i in range(4)])
    assert usual.oddity("«È così.» " * 4) is None
    assert usual.oddity("l’uomo l’ora l’anno".encode().decode("cp1252")) == "encoding"


def test_no_clean_text_is_odd(clean_model, federalist):
    assert {clean_model.cleaner.usual.oddity(d.text) for d in federalist.documents} == {None}


def test_a_candidate_with_little_text_makes_no_other_look_misspelt(letters):
    known, unknown = letters
    case = audit(Corpus([replace(known[0], text=known[0].text[:1500]), *known[12:]]))
    assert len([d for d in case.known if d.author == "Madison"]) == 12
    assert {case.cleaner.usual.oddity(d.text) for d in unknown} == {None}
    assert not any("OCR" in note for note in case.notes)


def test_ocr_that_goes_with_a_candidate_earns_no_name(letters):
    known, unknown = letters
    model = stylonet.fit(
        Corpus([replace(d, text=scanned(d.text)) if d.author == "Madison" else d for d in known]),
        **QUICK,
    )
    assert any("OCR errors" in note and "Madison" in note for note in model.notes)
    assert {v.verdict for v in attribute(model, [scanned(d.text) for d in unknown])} == {None}


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: re.sub(r"s(?=[a-z])", "f", text),
        lambda text: text.replace("h", "li").replace("m", "rn"),
        lambda text: text.replace("l", "1").replace("o", "0"),
    ],
    ids=["long s", "two letters for one", "digits"],
)
def test_ocrs_usual_misreadings_are_seen(letters, damage):
    known, unknown = letters
    case = audit(Corpus([*known[:12], *(replace(d, text=damage(d.text)) for d in known[12:])]))
    assert any("OCR errors" in note and "Madison" in note for note in case.notes)
    assert {case.cleaner.usual.oddity(damage(d.text)) for d in unknown} == {"damage"}
    assert {case.cleaner.usual.oddity(d.text) for d in unknown} == {None}


def test_the_audit_says_what_it_shortened_removed_and_found_twice(letters):
    known, unknown = letters
    signed = replace(known[0], text=f"{known[0].text} Yours, A. HAMILTON")
    twin = replace(unknown[0], name="twin", text=unknown[0].text[200:])
    notes = " ".join(audit(Corpus([signed, *known[1:], unknown[0], twin]), characters=3000).notes)
    twins = audit(Corpus(known)).originals.copies([(d.name, d.text) for d in (unknown[0], twin)])
    assert f"{unknown[0].name} and twin" in twins[1][0]
    assert (
        "(HAMILTON) were taken out of 1 known texts: federalist_01"
        in audit(Corpus([signed, *known[1:]])).notes[0]
    )
    assert "Shortened to 3,000 characters, in evenly spaced excerpts: federalist_" in notes


def test_labels_from_python_are_tidied():
    labels = ["Ash", "ash ", "Ash", float("nan"), "Anonymous", 7]
    corpus = Corpus([Document(str(i), "x", label) for i, label in enumerate(labels)])
    assert [d.author for d in corpus.documents] == ["Ash", "Ash", "Ash", None, None, "7"]


def test_another_genre_is_no_other_language(letters):
    """Verse without articles has few of the commonest words of the prose."""
    terse = re.sub(r"\b(the|of|to|a|in|be|which|that) ", "", letters[1][0].text)
    assert len(audit(Corpus([*letters[0], Document("terse", terse, "Madison")])).known) == 25


def test_one_writer_under_two_names_is_reported(federalist):
    hamilton = papers(federalist, "Hamilton")[::4]
    twice = [replace(d, author="Publius") if i % 2 else d for i, d in enumerate(hamilton)]
    model = stylonet.fit(Corpus(twice), **QUICK)
    assert not model.validation.validated
    assert any("one writer under two names: Hamilton and Publius" in n for n in model.notes)


@pytest.mark.parametrize(("word", "works"), [("süß", 1), ("mulţĭ", 4), ("îĭ", 4)])
def test_accents_side_by_side_are_not_garbled(letters, word, works):
    first, *rest = [replace(d, author="Madison") for d in letters[0][:works]]
    accented = replace(first, text=first.text.replace(" the ", f" {word} ", 9))
    assert not [note for note in audit(Corpus([accented, *rest])).notes if "garbled" in note]
