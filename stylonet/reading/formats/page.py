"""A file of HTML: a web page, or a chat or a message that was saved as one."""

from collections.abc import Iterator
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from stylonet.reading.formats import html
from stylonet.reading.formats.content import main_content
from stylonet.reading.formats.reading import Message, Reading, decode
from stylonet.reading.messages import mail, replies
from stylonet.reading.messages.signs import is_long_work
from stylonet.reading.taken import Ledger


def read(data: bytes) -> Reading:
    markup = decode(data)
    page = html.parse(markup)
    if "from_name" in markup and (messages := list(_telegram(page))):
        return Reading.of_messages(messages)
    content = main_content(page)
    if is_long_work(content.text):
        return content
    taken = Ledger()
    lines = html.lines_of(markup, taken)
    if mail.begins_as_mail(lines):
        saved = mail.read(mail.with_body(lines).encode())
        first, *rest = saved.messages
        return replace(saved, messages=[first._replace(taken=(*taken, *first.taken)), *rest])
    # Only the content can make it a reply: its readers' comments are dated too.
    own = replies.if_pasted(lines, taken)
    whole = not any(
        record.cause in ("readers' comments", "the site around it") for record in content.taken
    )
    return Reading(own, taken=taken) if own != lines and whole else content


def _telegram(page: LexborHTMLParser) -> Iterator[Message]:
    """A message without a name goes on from the one before."""
    name = ""
    for message in page.css(".message.default > .body"):
        own = {node.attrs.get("class") or "": node for node in message.iter()}
        name = own["from_name"].text(deep=False).strip() if "from_name" in own else name
        stamp = next((n.attrs.get("title") or "" for key, n in own.items() if "date" in key), "")
        day = "-".join(stamp[:10].split(".")[::-1])
        taken = Ledger()
        if forwarded := own.get("forwarded body"):
            taken.add("repost", forwarded.text(separator=" "))
        said = own["text"].html or "" if "text" in own else ""
        text = html.text_of(said, taken, quoted="blockquote").text
        yield Message(text, name, date=day, links=(day,), taken=tuple(taken))
