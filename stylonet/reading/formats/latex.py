"""LaTeX: the running text of the document's body."""

import logging
import re
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from stylonet.reading.formats.reading import Reading, decode
from stylonet.reading.taken import Ledger

# Commands and environments that hold no running text, with each command's arguments.
_COMMANDS = {
    "note": dict.fromkeys(["footnote", "footnotetext", "endnote", "marginpar", "todo"], "[{"),
    "front matter": dict.fromkeys(["title", "author", "date", "thanks", "address", "email"], "[{")
    | dict.fromkeys(["affiliation", "institute", "keywords"], "[{"),
    "figure or table": {"caption": "*[{", "includegraphics": "*[{"},
    "reference": dict.fromkeys(["cite", "citep", "citet", "citealp", "citeauthor"], "*[[{")
    | dict.fromkeys(["citeyear", "parencite", "textcite", "autocite", "footcite"], "*[[{")
    | dict.fromkeys(["ref", "eqref", "pageref", "autoref", "cref", "Cref", "url"], "*{"),
    "deleted text": {"sout": "{"},
}
_SILENT = (
    dict.fromkeys(["label", "index", "nocite", "bibliography", "bibliographystyle"], "{")
    | dict.fromkeys(["vspace", "hspace", "color", "pagestyle", "thispagestyle"], "*{")
    | dict.fromkeys(["input", "include", "pagenumbering"], "{")
    | dict.fromkeys(["setlength", "setcounter", "addtocounter", "markboth"], "{{")
    | dict.fromkeys(["newcommand", "renewcommand", "providecommand"], "*{[[{")
    | {"addcontentsline": "{{{", "maketitle": "", "today": ""}
)
_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
# Of these, only the last argument is text.
_LAST = dict.fromkeys(_HEADINGS, "*[{") | {"href": "{{", "textcolor": "[{{", "item": "["}
_ENVIRONMENTS = {
    "formula": "equation align alignat gather multline eqnarray displaymath math flalign",
    "figure or table": "figure table tabular tabularx longtable tikzpicture wrapfigure picture",
    "code": "verbatim lstlisting minted algorithm algorithmic",
    "reference": "thebibliography",
    "comment": "comment",
}
_CAUSES = {name: cause for cause, names in _COMMANDS.items() for name in names}
_ENCLOSED = {name: cause for cause, names in _ENVIRONMENTS.items() for name in names.split()}
# What these hold need not be sound LaTeX, and would mislead the parser.
_UNPARSED = re.compile(
    r"(?s)\\begin\{(lstlisting|minted|comment)\}(?:.*?\\end\{\1\}|.*)|\\iffalse\b(?:.*?\\fi\b|.*)"
)
_COMMENT = re.compile(r"(?m)^[ \t]*+%.*\n?")


def read(data: bytes) -> Reading:
    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # it reads on past a slip
    converter = _Converter()
    source = converter.taken.take("comment", _COMMENT, decode(data))
    body = source.split("\\begin{document}", 1)[-1].partition("\\end{document}")[0]
    body = converter.taken.take("code or comment", _UNPARSED, body)
    arguments = {name: spec for names in _COMMANDS.values() for name, spec in names.items()}
    context = latexwalker.get_default_latex_context_db()
    macros = [MacroSpec(name, spec) for name, spec in (arguments | _SILENT | _LAST).items()]
    context.add_context_category("prose", macros=macros, prepend=True)
    text = converter.nodelist_to_text(latexwalker.LatexWalker(body, context).get_latex_nodes()[0])
    included = re.findall(r"\\(?:input|include)\{([^{}]+)\}", body)
    return Reading(text, faults={"included": {"names": included}}, taken=converter.taken)


class _Converter(latex2text.LatexNodes2Text):
    def __init__(self) -> None:
        super().__init__(strict_latex_spaces=True)
        self.taken = Ledger()

    def node_to_text(self, node: Any, prev_node_hint: Any = None, textcol: int = 0) -> str:
        command = getattr(node, "macroname", None)
        environment = getattr(node, "environmentname", "").rstrip("*")
        if cause := _CAUSES.get(command or "") or _ENCLOSED.get(environment):
            self.taken.add(cause, node.latex_verbatim().removeprefix(f"\\{command}"))
        elif isinstance(node, latexwalker.LatexMathNode):
            self.taken.add("formula", node.latex_verbatim(), words=0)
        elif isinstance(node, latexwalker.LatexCommentNode):
            self.taken.add("comment", node.comment)
            return "\n" * (node.comment_post_space.count("\n") > 1)
        elif command in _LAST:
            text = self.nodelist_to_text(node.nodeargd.argnlist[-1:]) if node.nodeargd else ""
            return text if command in ("href", "textcolor") else f"\n{text}\n"
        elif command not in _SILENT:
            return str(super().node_to_text(node))
        return ""

    def macro_node_to_text(self, node: Any) -> str:
        """Of a command that the library does not know, such as \\textsf, the argument stays."""
        if self.latex_context.get_macro_spec(node.macroname) or not node.nodeargd:
            return str(super().macro_node_to_text(node))
        return str(self.nodelist_to_text(node.nodeargd.argnlist[-1:]))
