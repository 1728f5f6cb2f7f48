"""One colour per author, the same in every figure of every command."""

from collections.abc import Sequence
from typing import Any

from stylonet.reading.documents import fold_case

# Okabe and Ito's colours, which survive colour blindness, and then Paul Tol's muted ones.
_COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"),
    *("#332288", "#999933", "#882255", "#44AA99", "#AA4499", "#117733"),
)
_INKS = ("#000000", "#999999")  # for what is no author
_MARKERS = "os^DvPX"


class Palette:
    """Colours go by the alphabetical order of all the corpus's known authors."""

    def __init__(self, authors: Sequence[str]) -> None:
        self._places = {author: i for i, author in enumerate(sorted(set(authors), key=fold_case))}

    def looks(self, groups: Sequence[str]) -> dict[str, dict[str, Any]]:
        """A colour for each group, and a marker to back it up."""
        others = [group for group in dict.fromkeys(groups) if group not in self._places]
        inks = _INKS[::-1] if len(others) < len(set(groups)) else _INKS
        taken = len(self._places) % len(_COLOURS)
        spare = (*inks, *_COLOURS[taken:], *_COLOURS[:taken])
        looks = {}
        for group in dict.fromkeys(groups):
            colours = spare if group in others else _COLOURS
            i = others.index(group) if group in others else self._places[group]
            looks[group] = {
                "color": colours[i % len(colours)],
                "marker": _MARKERS[i % len(_MARKERS)],
            }
        return looks

    def colours(self, groups: Sequence[str]) -> dict[str, str]:
        return {group: look["color"] for group, look in self.looks(groups).items()}
