"""Chats and posts, as their programs export them and as tables hold them."""

import csv
import json

import pytest
from helpers import write

from stylonet import InputError, read_corpus, read_texts

ONE, TWO = "The boats came in.", "Nobody met them."


def said(path, **options):
    return [(d.author, d.text, d.date) for d in read_corpus(path, **options).documents]


@pytest.mark.parametrize(
    "stamp",
    [
        "14/03/2019, 21:05 - ",
        "\ufeff14.03.19, 21:05 - ",
        "[14.03.2019 21.05.33] ",
        "[21:05, 14/03/2019] ",
        "[9:05 PM, 3/14/2019] ",
        "14/3/19 9:05\u202fp.\xa0m. - ",
        "14/03/2019 9:05 da noite - ",
        "14.3.2019 klo 21.05 - ",
        "2019. 3. 14. 오후 9:05 - ",
        "2019/3/14 下午9:05 - ",
        "\u200f١٤\u200f/٣\u200f/٢٠١٩، ٩:٠٥ م - ",
        "14/03/2019, 21:05:33: ",
    ],
)
def test_whatsapp_in_any_locale(tmp_path, stamp):
    lines = [f"Ann: {ONE}", "Ann added Bo", "Bo: Diese Nachricht wurde gelöscht.", f"Bo: IMG-1.jpg (file attached)\n{TWO}"]  # fmt: skip
    path = write(tmp_path / "a.txt", "\n".join(stamp + line for line in lines))
    assert said(path) == [("Ann", ONE, "2019-03-14"), ("Bo", TWO, "2019-03-14")]


def discord(text, kind="Default", **author):
    return {"type": kind, "timestamp": "2019-03-14T21:05:00.1+00:00", "content": text, "author": {"id": "1", "name": "Zoë", **author}}  # fmt: skip


def messenger(text, later=0, **more):
    return {"sender_name": "ZoÃ«", "timestamp_ms": 1552597500000 + later, "content": text, **more}


@pytest.mark.parametrize(
    "export",
    [
        {"messages": [discord(f"> Did they?\n{ONE}"), discord("Pinned a message.", "ChannelPinnedMessage"), discord("Beep.", id="2", isBot=True), discord(f"<@12> {TWO}", "Reply")]},
        {"messages": [messenger(TWO, 9), messenger("You called Bo.", 5, call_duration=4), messenger("ZoÃ« sent a link.", 3, share={}), messenger(ONE)]},
        {"messages": [{"senderName": "Zoë", "timestamp": 1552597500000, "text": text} for text in (ONE, TWO)]},
        {"messages": [{"type": "message", "date_unixtime": "1552597500", "from": "Zoë", "text": text} for text in (ONE, [{"type": "bold", "text": TWO}])]},
    ],
    ids=["Discord", "Messenger", "encrypted Messenger", "Telegram"],
)  # fmt: skip
def test_an_export_of_a_chat(tmp_path, export):
    path = write(tmp_path / "a.json", json.dumps(export))
    assert said(path) == [("Zoë", ONE, "2019-03-14"), ("Zoë", TWO, "2019-03-14")]


def test_slack_names_its_senders_in_another_file(tmp_path):
    day = [
        {"subtype": "channel_join", "user": "U2", "text": "<@U2> has joined the channel"},
        {"user": "U1", "text": "&gt; Did they?\nThe <http://example.org|boats> came in."},
        {"user": "U2", "text": f"<@U1> {TWO}"},
    ]
    users = [{"id": "U1", "name": "ann", "real_name": "Ann Ash"}, {"id": "U2", "name": "bo"}]
    write(tmp_path / "users.json", json.dumps(users))
    write(tmp_path / "quay" / "2019-03-14.json", json.dumps([{"type": "message", "ts": "1552597500.01", **m} for m in day]))  # fmt: skip
    assert said(tmp_path) == [("Ann Ash", ONE, "2019-03-14"), ("bo", TWO, "2019-03-14")]


def test_an_archive_of_x_is_its_owners(tmp_path):
    def posts(*texts):
        found = [{"tweet": {"id_str": "1", "created_at": "Thu Mar 14 21:05:00 +0000 2019", "full_text": t}} for t in texts]  # fmt: skip
        return f"window.YTD.tweets.part0 = {json.dumps(found)}"

    write(tmp_path / "x-2019" / "data" / "tweets.js", posts("RT @bo: Did they?", f"@bo {ONE} https://t.co/a1"))  # fmt: skip
    write(tmp_path / "x-2019" / "data" / "account.js", 'window.YTD.account.part0 = [{"account": {"username": "ann"}}]')  # fmt: skip
    write(tmp_path / "x-2019" / "Your archive.html", "<p>Loading.</p>")
    write(tmp_path / "Bo" / "tweets.js", posts(TWO))
    assert said(tmp_path) == [("Bo", TWO, "2019-03-14"), ("ann", ONE, "2019-03-14")]


def test_an_export_that_breaks_off_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.json cannot be read"):
        read_corpus(write(tmp_path / "a.json", json.dumps({"messages": [discord(ONE)]})[:-9]))


def lines(path, *records):
    return write(path, "\n".join(map(json.dumps, records)))


def test_reposts_quotations_and_the_deleted_are_nobodys(tmp_path):
    posts = [
        ("ann", f"&gt; Did they?\n\n{ONE}"),
        ("ann", "RT @bo: Did they?"),
        ("[deleted]", "I saw them."),
        ("bo", "[removed]"),
        (
            "bo",
            f'[quote="ann"]So [quote]they[/quote] did.[/quote]{TWO}<blockquote>No.</blockquote>',
        ),
    ]
    corpus = read_corpus(lines(tmp_path / "a.jsonl", *({"author": a, "body": b} for a, b in posts)))
    assert [(d.author, d.text) for d in corpus.documents] == [("ann", ONE), ("bo", TWO)]
    assert [t.cause for t in corpus.documents[0].taken] == ["quotation", "repost", "deleted writer"]
    assert corpus.notes[-1].facts["files"][0].startswith("a.jsonl (")


def test_a_nested_field_is_named_by_its_path(tmp_path):
    path = lines(tmp_path / "a.jsonl", *({"text": ONE, "user": {"id": 1, "nick": n}} for n in "AB"))
    assert [author for author, *_ in said(path, label="user.nick")] == ["A", "B"]
    with pytest.raises(InputError, match=r"label=FIELD: user\.id, user\.nick"):
        read_corpus(path, "user")


@pytest.mark.parametrize(
    "table",
    [
        f"Essay\nAuthor;Content\nAnn;{ONE}",
        f"author,comment,body\nAnn,Late,{ONE}",
        "author,file,comment\nAnn,a.txt,Late",
    ],
)
def test_the_usual_names_of_a_text_column(tmp_path, table):
    write(tmp_path / "a.txt", ONE)
    assert said(write(tmp_path / "t.csv", table)) == [("Ann", ONE, None)]


@pytest.mark.parametrize(
    ("name", "table"),
    [("t.csv", "Letters\nauthor;prose\nAnn;Hi"), ("t.json", '[{"author": "Ann", "prose": "Hi"}]')],
)
def test_a_refusal_lists_the_columns(tmp_path, name, table):
    with pytest.raises(InputError, match="Its columns are: author, prose"):
        read_corpus(write(tmp_path / name, table))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ash &amp; Co &lt;A.L&gt; &c; rose.", "Ash & Co <A.L> &c; rose."),
        ("1 The boats\r\n2 came\r\n3 in.", ONE),
        (f"{ONE}\n\nOn 3 March 2019, Bo wrote:\n> Did they?", ONE),
    ],
)
def test_a_cell_is_read_as_a_file_is(tmp_path, text, expected):
    with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["text"], [text]])
    for path in (tmp_path / "t.csv", write(tmp_path / "a.txt", text)):
        assert read_texts(path).documents[0].text == expected
