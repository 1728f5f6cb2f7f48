"""The families of features: what each one counts. A network is trained per family."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import sparse

from stylonet.features import analyzer, encoder, syntax
from stylonet.features.counts import Counts
from stylonet.features.folding import Spelling, key_of
from stylonet.features.ngrams import Table
from stylonet.features.tokens import Tokens, characters
from stylonet.features.wordlists import word_list
from stylonet.reading.text import NAME
from stylonet.settings import FamilyName, FeatureSettings

STEM = 5  # letters
# Merriam and Matthews 1994; x is any one word.
_T10 = ("but", "by", "for", "no", "not", "so", "that", "the", "to", "with")
_RATIOS = ("no/T10", "(of x and)/of", "so/T10", "(the x and)/the", "with/T10")


def _per_word(counts: Counts) -> np.ndarray:
    return counts.words[:, None]


@dataclass(frozen=True)
class Family:
    """`count` gives a row per segment, and `base` what its counts are divided by.

    With `listed`, every term is a feature, not just the commonest. `kind` says how
    to show a term to a reader, and how to find it in a text. With `words_alone`, no mark or number
    becomes a term, so that a change of editor hardly shows. One that `masks` counts all of a text's
    proper names as one word. One that is `signed` has measurements in place of counts.
    """

    title: str
    kind: Literal["words", "letters", "shapes", "other"]
    count: Callable[[Counts, FeatureSettings], Table]
    base: Callable[[Counts], np.ndarray] = _per_word
    per: str = "words"
    listed: bool = False
    words_alone: bool = False
    masks: bool = False
    signed: bool = False


_ANY = FeatureSettings(name="", families=("words",), scaling="unit", sample_words=50)


def table(counts: Counts, family: FamilyName, settings: FeatureSettings = _ANY) -> Table:
    """Most families do not depend on the `settings`."""
    sources = {"analyzer": settings.analyzer, "encoder": (settings.encoder, settings.revision)}
    key = family, settings.words, settings.pipeline, sources.get(family)
    return counts.once(key, lambda: FAMILIES[family].count(counts, settings))


def keys_of(entries: Iterable[str], spelling: Spelling | None) -> list[str]:
    """The entries of a word list, as they are counted."""
    keys = ([key_of(form, spelling) for form in entry.split("/")] for entry in entries)
    return ["/".join(dict.fromkeys(own)) for own in keys]


def listed_words(words: Table, entries: Sequence[str], keys: Sequence[str] = ()) -> Table:
    """A column per entry of a word list, each the sum of its forms, or else of their `keys`."""
    forms = [entry.split("/") for entry in keys or entries]
    counts = words.select([form for entry in forms for form in entry])
    pooled = np.add.reduceat(counts, np.cumsum([0, *map(len, forms[:-1])]), axis=1)
    return Table(sparse.csr_array(pooled), list(entries))


def word_table(counts: Counts) -> Table:
    return counts.once("words", lambda: counts.ngrams(counts.tokens.words))


def _listed_counts(counts: Counts, settings: FeatureSettings) -> Table:
    entries = word_list(settings.words)
    keys = keys_of(entries, counts.spelling)
    written_out = any(" " in key for key in keys)  # as a contraction is
    words = counts.ngrams(counts.tokens.words, 1, 2) if written_out else word_table(counts)
    return listed_words(words, entries, keys)


def _taylor_counts(counts: Counts, _: FeatureSettings) -> Table:
    frame = counts.tokens.words.respell(lambda w: w if w in ("of", "the", "and") else "x")
    triples = counts.ngrams(frame, 3, 3)
    of, the = (
        triples.select([f"{first} {x} and" for x in ("x", "of", "the", "and")]).sum(axis=1)
        for first in ("of", "the")
    )
    no, so, with_ = word_table(counts).select(["no", "so", "with"]).T
    return Table(sparse.csr_array(np.column_stack([no, of, so, the, with_])), list(_RATIOS))


def _taylor_bases(counts: Counts) -> np.ndarray:
    t10 = word_table(counts).select(keys_of(_T10, counts.spelling)).sum(axis=1)
    of, the = word_table(counts).select(["of", "the"]).T
    return np.column_stack([t10, of, t10, the, t10])


def _letter_pairs(counts: Counts) -> Table:
    def make() -> Table:
        letters = _characters(counts).respell(lambda c: c.lower()[0] if c.isalpha() else " ")
        pairs = counts.ngrams(letters, 2, 2, "")
        inside = [i for i, pair in enumerate(pairs.terms) if " " not in pair]
        return Table(pairs.counts[:, inside], [pairs.terms[i] for i in inside])

    return counts.once("letter_pairs", make)


def _mask_names(tokens: Tokens) -> Tokens:
    """Mask the words that a text capitalises in mid-sentence and never writes in lower case.

    Names are the surest sign of a text's subject, and say least about its author.
    """
    index = {token: i for i, token in enumerate(tokens.types)}
    capitalised = np.array([t[0].isupper() and not t.isupper() for t in tokens.types], bool)
    runs_on = np.array([t.islower() or t == "," for t in tokens.types], bool)
    lowered = np.array([index.get(t.lower(), -1) for t in tokens.types], int)
    masked = tokens.ids.copy()
    # For each type, the last text that has it, and the last in which it is a name.
    used_in, name_in = np.full((2, len(tokens.types) + 1), -1)
    for text, ids in enumerate(np.split(masked, tokens.bounds[1:-1])):
        used_in[ids] = text
        in_mid_sentence = ids[1:][capitalised[ids[1:]] & runs_on[ids[:-1]]]
        name_in[in_mid_sentence[used_in[lowered[in_mid_sentence]] != text]] = text
        ids[name_in[ids] == text] = len(tokens.types)
    return replace(tokens, types=[*tokens.types, NAME], ids=masked).respell(str)


def _nameless(counts: Counts) -> Tokens:
    return counts.once("nameless", lambda: _mask_names(counts.tokens))


def _characters(counts: Counts) -> Tokens:
    return counts.once("characters", lambda: characters(counts.texts))


def _stem(token: str) -> str:
    """Five letters pool a word's inflections, in a language of any richness in endings."""
    return token if token == NAME else token.lower()[:STEM]


def _bare_word(token: str) -> str | None:
    return token if token == NAME else token.lower() if token[0].isalpha() else None


def _word_shape(token: str) -> str:
    if token[0].isalpha():
        return "Word" if token[0].isupper() else "word"
    return "0" if token[0].isdigit() else token


def _shape(character: str) -> str:
    """Accented letters stay, since their density is a habit in the languages that have them."""
    if character.isdigit():
        return "0"
    if character.isalpha() and not "\u00c0" <= character <= "\u024f":
        return "X" if character.isupper() else "x"
    return character


def _parsed(counts: Counts, settings: FeatureSettings) -> syntax.Parse:
    pipeline = settings.pipeline
    return counts.once(("parse", pipeline), lambda: syntax.parse(counts.texts, pipeline))


FAMILIES: dict[FamilyName, Family] = {
    "listed_words": Family(
        "function words",
        "words",
        _listed_counts,
        listed=True,
        words_alone=True,
    ),
    "taylor_ratios": Family(
        "Taylor's ratios", "other", _taylor_counts, _taylor_bases, "of the divisor", listed=True
    ),
    "letter_pairs": Family(
        "letter pairs",
        "letters",
        lambda c, _: _letter_pairs(c),
        lambda c: _letter_pairs(c).totals[:, None],
        "letter pairs",
    ),
    "words": Family("words", "words", lambda c, _: word_table(c), words_alone=True),
    "phrases": Family(
        "words and phrases without names",
        "words",
        lambda c, _: c.ngrams(_nameless(c), 1, 2),
        masks=True,
    ),
    "stems": Family(
        "word beginnings",
        "other",
        lambda c, _: c.ngrams(_nameless(c).respell(_stem)),
        words_alone=True,
        masks=True,
    ),
    "word_pairs": Family(
        "pairs of words",
        "words",
        lambda c, _: c.ngrams(_nameless(c).respell(_bare_word), 2, 2),
        words_alone=True,
        masks=True,
    ),
    "characters": Family(
        "character sequences", "letters", lambda c, _: c.ngrams(_characters(c), 2, 4, "")
    ),
    "shapes": Family(
        "word lengths and spacing",
        "shapes",
        lambda c, _: c.ngrams(_characters(c).respell(_shape), 1, 5, ""),
    ),
    "punctuation": Family(
        "the rhythm of punctuation",
        "other",
        lambda c, _: c.ngrams(c.tokens.respell(_word_shape), 1, 4),
    ),
    "tags": Family("parts of speech", "other", lambda c, s: c.ngrams(_parsed(c, s).tags, 1, 3)),
    "rules": Family("rewrite rules", "other", lambda c, s: c.ngrams(_parsed(c, s).rules)),
    "analyzer": Family("your own terms", "other", analyzer.count),
    "encoder": Family("the encoder's vector", "other", encoder.count, listed=True, signed=True),
}
