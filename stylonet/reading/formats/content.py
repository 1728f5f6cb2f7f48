"""A web page's main content: without the site around it, its menus, or its readers' comments."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from stylonet.reading.formats.html import Piece, pieces, reading_of, unwanted
from stylonet.reading.formats.reading import Reading
from stylonet.reading.taken import Ledger
from stylonet.reading.text import WORD

_ELEMENT = "main, [role=main]"
# From the closest fit to the loosest.
_MAIN = (
    "#mw-content-text, [itemprop=articleBody], .entry-content, .post-body",
    _ELEMENT,
    "article",
)
_NAMES = """sidebar menu navbar nav navigation breadcrumb breadcrumbs masthead site-header
    site-footer footer cookie-banner cookie-notice related-posts share sharedaddy advertisement
    noprint no-print ws-noexport licenseContainer printfooter catlinks mw-editsection navbox toc
    references"""
_SITE = ", ".join(
    [
        *(f"{mark}{name}" for name in _NAMES.split() for mark in ".#"),
        *(f"[role={role}]" for role in ("banner", "complementary", "contentinfo", "search")),
    ]
)
_COMMENTS = "#comments, .comments, .comments-area, .comment-list, .commentlist, #disqus_thread"
_MENU = 3  # links


def main_content(page: LexborHTMLParser) -> Reading:
    causes = unwanted(page)
    guessed = {node.mem_id: "the site around it" for node in page.css(_SITE)}
    guessed |= {node.mem_id: "readers' comments" for node in page.css(_COMMENTS)}
    # A theme may call the wrapper of the whole page by the name of a part.
    whole = _length(page.body, causes)
    for node in page.css("body, body > *, body > * > *"):
        if node.mem_id in guessed and _length(node, causes) == whole:
            del guessed[node.mem_id]
    main = _main(page, causes | guessed)
    path = _holders(main)
    ends = {node.mem_id for node in main}
    for node in path.values():
        guessed.pop(node.mem_id, None)
        for child in [] if node.mem_id in ends else node.iter(include_text=True):
            if child.mem_id not in path:
                guessed.setdefault(child.mem_id, "the site around it")
    taken = Ledger()
    return reading_of(list(without_menus(pieces(page.body, guessed | causes, taken), taken)), taken)


def without_menus(found: Iterator[Piece], taken: Ledger) -> Iterator[Piece]:
    """Lines in a row that hold nothing but links, three or more in all, are a menu."""
    menu: list[Piece] = []
    for line in _lines(found):
        if any(WORD.search(piece.text) for piece in line if not piece.linked):
            yield from _unless_a_menu(menu, taken)
            yield from line
            menu = []
        else:
            menu += line
    yield from _unless_a_menu(menu, taken)


def _unless_a_menu(lines: list[Piece], taken: Ledger) -> list[Piece]:
    links = [piece.text for piece in lines if piece.linked and piece.text.strip()]
    if len(links) < _MENU:
        return lines
    taken.add("navigation", " ".join(links))
    return [piece for piece in lines if piece.is_edge or piece.heading]


def _lines(found: Iterator[Piece]) -> Iterator[list[Piece]]:
    line = []
    for piece in found:
        line.append(piece)
        if piece.is_edge:
            yield line
            line = []
    yield line


def _main(page: LexborHTMLParser, causes: dict[int, str]) -> list[LexborNode]:
    """The elements that the page marks as its content. An article may also be a teaser beside the
    text, so articles count only if they hold most of it."""
    for css in _MAIN:
        found = page.css(css)
        # A theme may put its main element in any wrapper, but a comment is an article too.
        outer = {node.mem_id for node in found} | (set() if css == _ELEMENT else causes.keys())
        found = [node for node in found if not any(up.mem_id in outer for up in _ancestors(node))]
        held = sum(_length(node, causes) for node in found)
        if held and (css != "article" or 3 * held > 2 * _length(page.body, causes)):
            return found
    return []


def _holders(nodes: list[LexborNode]) -> dict[int, LexborNode]:
    """These, and all that hold them."""
    return {n.mem_id: n for node in nodes for n in (node, *_ancestors(node))}


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while node.tag != "body" and node.parent:
        node = node.parent
        yield node


def _length(node: LexborNode | None, causes: dict[int, str]) -> int:
    return sum(len(piece.text.strip()) for piece in pieces(node, causes, Ledger()))
