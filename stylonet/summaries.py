"""A short summary of something, as a notebook shows it."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

_ROWS = 12


def html(title: str, lines: Sequence[str] = (), rows: Sequence[Mapping[str, Any]] = ()) -> str:
    """Users' names stay text. The classes keep MathJax from reading their dollar signs."""
    parts = [f"<p><b>{escape(title)}</b></p>"]
    if rows:
        head = "".join(f"<th>{escape(column)}</th>" for column in rows[0])
        body = "".join(
            "<tr>"
            + "".join(f"<td>{escape('' if c is None else str(c))}</td>" for c in row.values())
            + "</tr>"
            for row in rows[:_ROWS]
        )
        parts.append(f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>")
    more = [f"{len(rows) - _ROWS:,} more rows."] * (len(rows) > _ROWS)
    parts += [f"<p>{escape(line)}</p>" for line in (*more, *lines)]
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
