"""Parts of speech and rewrite rules, from a spaCy parse."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from stylonet.errors import InputError, needs_extra
from stylonet.features.tokens import Tokens, from_spellings
from stylonet.reading.text import cut

_PIECE = 20_000  # characters parsed at a time, since the parser's memory grows with them


class Parse(NamedTuple):
    tags: Tokens
    rules: Tokens
    nouns: Tokens


@cache
def load_pipeline(name: str) -> Any:
    install = f"python -m spacy download {name}"
    try:
        import spacy
    except ImportError:
        raise InputError(f"{needs_extra('Syntax', 'syntax')} && {install}") from None
    # spacy.load would import any package or open any folder, and a saved model supplies the name.
    if name not in spacy.util.get_installed_models():
        raise InputError(f"The spaCy pipeline {name} is not installed. Run: {install}")
    return spacy.load(name, exclude=["ner", "lemmatizer"])


def parse(texts: Sequence[str], pipeline: str) -> Parse:
    nlp = load_pipeline(pipeline)
    tags = []
    rules = []
    nouns = []
    for text in texts:
        text_tags = []
        text_rules = []
        text_nouns = []
        offset = 0
        for piece in cut(text, [*range(0, len(text), _PIECE), len(text)]):
            offset = text.index(piece, offset)
            for token in nlp(piece):
                text_tags.append((token.tag_ or token.pos_, offset + token.idx))
                if rewritten := rule(token):
                    text_rules.append((rewritten, offset + token.idx))
                if token.pos_ == "NOUN":
                    text_nouns.append((token.lower_, offset + token.idx))
            offset += len(piece)
        tags.append(text_tags)
        rules.append(text_rules)
        nouns.append(text_nouns)
    return Parse(*map(from_spellings, (tags, rules, nouns)))


def rule(head: Any) -> str | None:
    """A head and its dependents in order, such as ``NOUN → det amod NOUN``."""
    left = [child.dep_ for child in head.lefts if not child.is_punct]
    right = [child.dep_ for child in head.rights if not child.is_punct]
    return " ".join([head.pos_, "→", *left, head.pos_, *right]) if left or right else None
