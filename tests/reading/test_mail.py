import json
import mailbox
from email.message import EmailMessage

import pytest
from helpers import prose, results, write

import stylonet
from stylonet import InputError, read_corpus, read_texts
from stylonet.audit.audit import audit

OWN = "The boats came in. Nobody met them."
HEAD = "From: Ann Ash <ann@example.org>\nDate: Mon, 4 Mar 2019 09:12:00 +0000\nSubject: Boats\n\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.eml", f"{HEAD}{OWN}\n\n-- \nAnn Ash\nHarbour Office"),
        ("a.txt", f"{HEAD}{OWN}\n\nSent from my telephone"),
        ("a.txt", f"On 3 March 2019 at 08:40, Bo Birch\n<bo@example.org> wrote:\n> Did they?\n\n{OWN}"),
        ("a.txt", f"{HEAD}Bo wrote:\n> Did they?\nThe boats came in.\n\n> And?\nNobody met them."),
        ("a.txt", f"{HEAD}{OWN}\n\n-----Original Message-----\nFrom: Bo\nSent: Sunday\n\nDid they?"),
        ("a.txt", f"{HEAD}{OWN}\n\nFrom: Bo Birch\nSent: Sunday\nTo: Ann\nSubject: Boats\n\nDid they?"),
        ("a.txt", f"{HEAD}{OWN}\n\n---------- Forwarded message ---------\nFrom: Bo\n\nDid they?"),
        ("a.html", f'<p>{OWN}</p><div id="divRplyFwdMsg">From: Bo</div><p>Did they?</p>'),
        ("a.html", f"<div>From: Ann</div><div>Sent: Monday</div><div>To: Bo</div><p>{OWN}</p>"),
        ("a.txt", "[14.03.19, 21:12:33] Ann: The boats came in.\n\u200e[14.03.19, 21:12:40] Ann: \u200eimage omitted\n[14.03.19, 21:13:00] Ann: Nobody\nmet them."),
        ("a.txt", f"3/4/19, 9:11\u202fPM - Messages are encrypted.\n3/4/19, 9:12\u202fPM - Ann: {OWN} <This message was edited>\n3/4/19, 9:13\u202fPM - Ann: <Media omitted>"),
        ("a.mbox", f"From ann@example.org Mon Mar  4 09:12:00 2019\n{HEAD}{OWN}\n\n> Did they?"),
        ("a.txt", "Exhibit 4\n\n3/4/19,\u00a09:12 PM - Ann: The boats came in.\n 3/4/19,  9:13 PM - Ann: Nobody met them."),
        ("a.json", json.dumps({"messages": [{"type": "message", "date": "2019-03-04T09:00:00", "from": "Ann", "text": [{"type": "blockquote", "text": "Did they?"}, OWN]}, {"type": "message", "date": "2019-03-04T09:01:00", "from": "Ann", "forwarded_from": "Bo", "text": "Ahoy"}]})),
    ],
)  # fmt: skip
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\r"), ("utf-8-sig", "\r\n")])
def test_only_the_senders_own_words(tmp_path, name, content, encoding, end):
    corpus = read_texts(write(tmp_path / name, content.replace("\n", end), encoding))
    assert [d.text for d in corpus.documents] == [OWN]
    assert corpus.notes[0].kind == "not_their_words"


def test_a_letter_in_a_novel_is_no_mail(tmp_path):
    text = "At last he wrote:\n\nThe boats came in.\n--\nShe said:\n>No,«\n>and« read it twice."
    assert read_texts(write(tmp_path / "a.txt", text)).documents[0].text.endswith("it twice.")


def test_an_essay_that_quotes_a_chat_is_no_chat(tmp_path):
    text = "They fell out over it:\n3/4/19, 9:12 PM - Ann: No.\n3/4/19, 9:13 PM - Bo: Yes.\nSo it ended."
    (essay,) = read_texts(write(tmp_path / "a.txt", text)).documents
    assert essay.text.startswith("They fell out")


def mails():
    """Twenty threads, in each of which Birch answers Ash and quotes her."""
    for i in range(40):
        mail, name = EmailMessage(), ("Ash", "Birch")[i % 2]
        mail["From"], mail["Message-ID"] = f"{name} <{name}@example.org>", f"<{i}@example.org>"
        mail["Date"], mail["Subject"] = f"{i // 2 + 1} Mar 2019 09:00 +0000", f"On {i // 2}"
        if i % 2:
            mail["In-Reply-To"] = f"<{i - 1}@example.org>"
        mail.set_content(
            prose(name, 80, i) + f"\n\nAsh wrote:\n> {prose('Ash', 80, i - 1)}" * (i % 2)
            if i
            else prose(name, 80)
        )
        yield mail


@pytest.mark.parametrize("kind", ["mbox", "maildir", "inbox"])
def test_a_mailbox_is_a_corpus(tmp_path, kind):
    path = tmp_path / ("list.mbox" if kind == "mbox" else "mail")
    box = {"mbox": mailbox.mbox, "maildir": mailbox.Maildir, "inbox": str}[kind](path)
    for i, mail in enumerate(mails()):
        write(path / "inbox" / f"{i}.eml", bytes(mail)) if kind == "inbox" else box.add(mail)
    corpus = read_corpus(path)
    assert {d.text for d in corpus.documents} == {
        prose(("Ash", "Birch")[i % 2], 80, i) for i in range(40)
    }
    assert {d.author for d in corpus.documents} == {"Ash", "Birch"}
    assert (len({d.work for d in corpus.documents}), min(d.date for d in corpus.documents)) == (
        20,
        "2019-03-01",
    )

    case = audit(corpus)
    assert len(case.known) < 40
    for thread in range(20):  # both its messages lie in one work
        said = prose("Ash", 80, 2 * thread), prose("Birch", 80, 2 * thread + 1)
        assert len({d.work for d in case.known if any(text in d.text for text in said)}) == 1


def test_a_chat_goes_to_a_validated_model_and_is_judged_by_sender(command, tmp_path):
    names = ("Ash", "Birch", "Cedar")
    lines = [
        f"{13 + i // 30}/03/2019, 09:00 - {names[i % 3]}: {prose(names[i % 3], 12, i)}"
        for i in range(450)
    ]
    write(tmp_path / "chat.txt", "\n".join(lines[:360]))
    write(tmp_path / "later.txt", "\n".join(lines[360:]))
    assert (
        command(
            "train",
            "corpus=chat.txt",
            "writers=[ash,Birch]",
            "feature=frequent_words",
            "hydra.run.dir=r",
        )
        == 0
    )
    found = results(tmp_path / "r")
    assert (found["authors"], found["outsiders"], found["checks"]["validated"]) == (
        ["Ash", "Birch"],
        [],
        True,
    )
    assert command("predict", "run=r", "texts=later.txt", "writers=[Birch]", "hydra.run.dir=p") == 0
    assert [(t["name"], t["methods"]["network"]) for t in results(tmp_path / "p")["texts"]] == [
        ("later: Birch", "Birch")
    ]
    with pytest.raises(InputError, match="Did you mean Birch"):
        read_corpus(tmp_path / "chat.txt").sent_by(["Brich"])


def test_a_message_that_is_filed_twice_counts_once_in_a_text_in_question(tmp_path):
    head = "From: Bo <bo@example.org>\nDate: Sun, 3 Mar 2019 08:40:00 +0000\nSubject: Lunch\n"
    message = f"From bo@example.org Sun Mar  3 08:40:00 2019\n{head}\nShall we meet at noon?\n\n"
    (tmp_path / "asked.mbox").write_text(2 * message)
    (text,) = stylonet.read_texts(tmp_path / "asked.mbox").documents
    assert text.text == "Shall we meet at noon?"
