"""Who sent each message, and who handed in each essay."""

import json

import pytest
from helpers import write

from stylonet import read_corpus


def mail(sender, text="Some words.", more=""):
    return f"From: {sender}\nDate: Mon, 4 Mar 2019 09:12:00 +0000\nSubject: Boats\n{more}\n{text}\n"


def mbox(*mails):
    return "".join(f"From x Mon Mar  4 09:12:00 2019\n{one}\n" for one in mails)


def authors(path):
    return [d.author for d in read_corpus(path).documents]


@pytest.mark.parametrize(
    ("senders", "expected"),
    [
        (["Al <al.a@one.org>", "al <al.b@two.org>"], ["Al (al.a)", "Al (al.b)"]),
        (["Al <al@one.org>", "Al <al@two.org>"], ["Al (one.org)", "Al (two.org)"]),
        (["Ann <a@x.org>", "Ann <A@x.org>", "A. Ash <a@x.org>", "Mum <a@x.org>", "Owl <a@x.org>", "a@x.org"], ["Ann"] * 6),
        (["ann at x.org (Ann Ash)", "ann at desk.x.org (Ann Ash)", "bo @end|ng |rom x@org (Bo (B.) Birch)"], ["Ann Ash", "Ann Ash", "Bo (B.) Birch"]),
        (["Ash, Ann <a@x.org>", '"Birch, Bo" <b@x.org>'], ["Ash, Ann", "Birch, Bo"]),
        (["\"'Ann Ash' via Boats\" <boats@x.org>", "Ann Ash <a@x.org>", "Bo via Boats <boats@x.org>"], ["Ann Ash", "Ann Ash", "Bo"]),
        (["Ann über Boote <boote@x.org>", "Bo über Boote <boote@x.org>"], ["Ann über Boote", "Bo über Boote"]),
        ([f"{name} <forum@x.org>" for name in ("Ann", "Bo", "Cy", "Di", "Ed")], ["Ann", "Bo", "Cy", "Di", "Ed"]),
    ],
)  # fmt: skip
def test_a_sender_is_his_address_unless_a_list_rewrote_it(tmp_path, senders, expected):
    box = mbox(*(mail(sender, f"Letter {i}.") for i, sender in enumerate(senders)))
    assert authors(write(tmp_path / "a.mbox", box)) == expected


def test_a_list_may_keep_the_address_in_another_header(tmp_path):
    box = mbox(
        *(
            mail(
                "Al <boats@x.org>",
                more=f"List-Post: <mailto:boats@x.org>\nReply-To: Al <{box}@y.org>\n",
            )
            for box in ("one", "two")
        )
    )
    assert authors(write(tmp_path / "a.mbox", box)) == ["Al (one)", "Al (two)"]


def test_a_chats_sender_is_his_id(tmp_path):
    said = [("Al", "user1"), ("Al", "user2"), ("Alf", "user1"), ("Al", "user1")]
    messages = [{"type": "message", "date": "2019-03-04T09:00:00", "from": n, "from_id": i, "text": "Hi"} for n, i in said]  # fmt: skip
    path = write(tmp_path / "a.json", json.dumps({"messages": messages}))
    assert authors(path) == ["Al (user1)", "Al (user2)", "Al (user1)", "Al (user1)"]


def test_a_mail_folder_is_no_author(tmp_path):
    write(tmp_path / "Wysłane" / "1.eml", mail("Ann Ash <a@x.org>", "One."))
    write(tmp_path / "Wysłane" / "2.eml", mail("Ann Ash <a@x.org>", "Two."))
    write(tmp_path / "Wysłane" / "menu.txt", "An attachment.")
    write(tmp_path / "Kosz" / "1.eml", mail("Bo <b@x.org>"))
    corpus = read_corpus(tmp_path)
    assert [d.author for d in corpus.documents] == ["Bo", "Ann Ash", "Ann Ash"]
    assert corpus.notes[0].facts["names"] == ["Wysłane/menu.txt"]


def test_an_authors_folder_names_his_mail(tmp_path):
    write(tmp_path / "ash-a" / "sent" / "1.", mail("ann.ash@x.org", "One."))
    write(tmp_path / "ash-a" / "sent" / "2.", mail("ann.ash@x.org", "Two."))
    write(tmp_path / "ash-a" / "all" / "7.", mail("ann.ash@x.org", "Two."))
    write(tmp_path / "ash-a" / "inbox" / "1.", mail("cy@x.org"))
    write(tmp_path / "Birch" / "essay.txt", "An essay.")
    write(tmp_path / "Birch" / "1.eml", mail("Night Owl <owl@x.org>"))
    assert sorted(authors(tmp_path)) == ["Birch", "Birch", "ash-a", "ash-a", "cy@x.org"]


def test_a_maildirs_hidden_folders_are_read(tmp_path):
    write(tmp_path / "cur" / "1551690720.M1.host", mail("Bo <b@x.org>"))
    write(tmp_path / ".Sent" / "cur" / "1551690721.M1.host", mail("Ann <a@x.org>"))
    write(tmp_path / ".Sent" / "dovecot-uidlist", "3 V1 N2")
    assert authors(tmp_path) == ["Ann", "Bo"]


def test_one_bad_file_or_message_refuses_no_mailbox(tmp_path):
    box = mbox(
        mail("=?utf-8?B?QW5uY?= <a@x.org>"), "Subject: no sender\n\nLost.", mail("Bo <b@x.org>")
    )
    write(tmp_path / "In.mbox" / "mbox", box)
    write(tmp_path / "In.mbox" / "table_of_contents", bytes(range(256)) * 2)
    write(tmp_path / "In.mbox" / "draft.eml", "Subject: nothing yet\n\n")
    letter = mail("Cy <c@x.org>")
    write(tmp_path / "Out.mbox" / "1.emlx", f"{len(letter)}   \n{letter}<plist>flags</plist>")
    corpus = read_corpus(tmp_path)
    assert [(d.author, d.text) for d in corpus.documents] == [
        (name, "Some words.") for name in ("a@x.org", "Bo", "Cy")
    ]
    assert [note.facts["names"] for note in corpus.notes[:2]] == [
        ["part of the From line of message 1", "message 2"],
        ["In.mbox/draft.eml", "In.mbox/table_of_contents"],
    ]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("Ann Ash_11_assignsubmission_file/a.txt|Ann Ash_57_assignsubmission_onlinetext_/b.txt|Bo_12_assignsubmission_file/c.txt", ["Ann Ash", "Ann Ash", "Bo"]),
        ("One/Ann_11_assignsubmission_file_a.txt|Two/Bo_58_assignsubmission_file/b.txt|unknown/Bo_9_assignsubmission_file/c.txt", ["Ann", "Bo", None]),
        ("One/ashann_4101_880011_a.txt|One/birchbo_4102_880012_b.txt|Two/ashann_LATE_4101_880533_c.txt", ["ashann", "birchbo", "ashann"]),
        ("Ash/letter_1815_00017_a.txt|Ash/letter_1816_00018_b.txt|Birch/letter_1815_00019_c.txt", ["Ash", "Ash", "Birch"]),
    ],
    ids=["Moodle", "Moodle, by assignment", "Canvas", "an archive's numbers"],
)  # fmt: skip
def test_a_student_is_one_author(tmp_path, files, expected):
    for file in files.split("|"):
        write(tmp_path / file, "Some words.")
    assert authors(tmp_path) == expected
