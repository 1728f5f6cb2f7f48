"""Show a reader each term as it was written, and never the key under which it was counted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from stylonet.features.families import FAMILIES, STEM
from stylonet.features.folding import Spelling, key_of
from stylonet.reading.text import NAME, WORD
from stylonet.settings import FamilyName

_LONGEST = 4  # letters, in a term of characters


@dataclass(frozen=True, repr=False)
class Written:
    """The commonest written form of each key, from the commonest key down. Where nothing was
    folded there are no `forms`."""

    forms: dict[str, str] | None

    @classmethod
    def of(cls, words: Iterable[tuple[str, float]], spelling: Spelling | None) -> Written:
        """From words in lower case, with their uses."""
        if not spelling:
            return cls(None)
        uses: Counter[tuple[str, str]] = Counter()
        for word, n in words:
            keys = key_of(word, spelling).split()
            # The halves of "l'homme" are words, but those of "don't" are not.
            for part in word.split("'") if len(keys) > 1 else [word]:
                if (key := key_of(part, spelling)) in keys:
                    uses[key, part] += round(n)
        forms: dict[str, str] = {}
        for (key, form), _ in uses.most_common():
            forms.setdefault(key, form)
        return cls(forms)

    def before(self, other: Written) -> Written:
        """With the other's forms, where these have none."""
        return self if self.forms is None else Written((other.forms or {}) | self.forms)

    def has(self, term: str, family: FamilyName) -> bool:
        """Whether a term can be shown, with all its words as they were written."""
        if self.forms is None or FAMILIES[family].listed or FAMILIES[family].kind != "words":
            return True
        words = WORD.findall(term.replace(NAME, ""))
        # A name is masked except where it opens a sentence, so its rate is not a reader's count.
        if FAMILIES[family].masks and any(word[1:] and word.istitle() for word in words):
            return False
        return all(word.lower() in self.forms for word in words)

    def term(self, term: str, family: FamilyName) -> str:
        if self.forms is None or FAMILIES[family].listed:
            return term
        if family == "stems":
            return self._spelt(term, self._stems)
        if FAMILIES[family].kind == "letters":
            return self._spelt(term, self._letters)
        return self._spelt(term, self.forms) if FAMILIES[family].kind == "words" else term

    @staticmethod
    def _spelt(term: str, forms: dict[str, str]) -> str:
        def word(key: str) -> str:
            form = forms.get(key.lower(), key)
            return form.capitalize() if key[0].isupper() else form

        parts = (WORD.sub(lambda found: word(found[0]), part) for part in term.split(NAME))
        return NAME.join(parts)

    @cached_property
    def _stems(self) -> dict[str, str]:
        return {key[:STEM]: form[:STEM] for key, form in reversed((self.forms or {}).items())}

    @cached_property
    def _letters(self) -> dict[str, str]:
        """From the words whose keys keep their letters' places, but for a last one."""
        return {
            key[at : at + n]: form[at : at + n]
            for key, form in reversed((self.forms or {}).items())
            if len(form.removesuffix("e")) == len(key.removesuffix("e"))
            for at in range(len(key))
            for n in range(1, min(_LONGEST, len(key) - at) + 1)
        }
