"""People share models and references. The saved bytes are searched for what must not be there."""

from dataclasses import replace

import pytest
from helpers import DATA, known, prose, read_csv, results, stored, write

import stylonet
from stylonet import Corpus, Document, attribute, load, save

SIGNATURE = "Ash Grove, 12 Invented Lane, Newtown. Phone 555 0142, door code 4471, ash@example.org"
SECRETS = [b"12 invented", b"invented lane", b"0142", b"4471", b"@example", b"zebulon", b"quillon"]
WRITERS = ["Ash Grove", "Birch Wood", "Cedar Hill", "Dale Elm", "Eve Fir"]


def message(sender, number, body):
    head = f"From: {sender} <{sender.split()[0].lower()}@example.org>\nSubject: matter {number}"
    date = f"Date: Mon, {number % 28 + 1} Mar 2019 10:00:00 +0000"
    return f"From x Mon Mar  4 10:00:00 2019\n{head}\n{date}\n\n{body}\n\n"


@pytest.fixture(scope="module")
def mailbox(tmp_path_factory):
    """The signature has no mark above it, and the quiet sender is mentioned in many ways."""
    messages = [message("Zebulon Quillon", 99, "Thanks, all.")]
    for i in range(40):
        sender = WRITERS[i % 5]
        mention = ["Zebulon knows.", "Ask Mr Quillon, or zebulon@example.org.", "Hi Zebulon!"][
            i % 3
        ]
        body = f"{prose(sender, 120, i)} {mention} {prose(sender, 120, 100 + i)}"
        messages.append(message(sender, i, body + f"\n\n{SIGNATURE}" * (sender == WRITERS[0])))
    return write(tmp_path_factory.mktemp("mail") / "list.mbox", "".join(messages))


def leaks(folder):
    """The checksums are hexadecimal, and so are searched with their neighbours."""
    saved = stored(folder)
    text = (next(folder.glob("*.json"))).read_bytes().lower()
    numbers = [s for s in SECRETS if s.isdigit()]
    found = [s for s in SECRETS if not s.isdigit() and s in saved]
    return found + [
        s
        for s in numbers
        if any(a + s + b in text for a in (b" ", b'"') for b in (b" ", b'"', b","))
    ]


@pytest.mark.parametrize("feature", ["style", "frequent_words"])
def test_a_model_of_mail(mailbox, tmp_path, feature):
    save(
        stylonet.fit(stylonet.read_corpus(mailbox), feature, baselines={"extra": ["lambda_g"]}),
        tmp_path / "m",
    )
    assert leaks(tmp_path / "m") == []


def test_a_reference_of_mail(mailbox, tmp_path):
    save(stylonet.pretrain(stylonet.read_corpus(mailbox)), tmp_path / "r")
    assert leaks(tmp_path / "r") == []


def test_senders_who_were_not_asked_for(mailbox, tmp_path):
    mentioning = mailbox.read_text("utf-8").replace("Zebulon knows", "Then Dale knows")
    corpus = stylonet.read_corpus(write(tmp_path / "list.mbox", mentioning))
    save(stylonet.fit(corpus, "frequent_words", writers=WRITERS[:2]), tmp_path / "m")
    assert b"dale" not in stored(tmp_path / "m")


def test_the_run_itself_shows_what_was_taken(command, mailbox, tmp_path):
    assert command("train", f"corpus={mailbox}", "feature=frequent_words", "hydra.run.dir=r") == 0
    assert any("Zebulon Quillon" in note for note in results(tmp_path / "r")["notes"])
    causes = {row["cause"] for row in read_csv(tmp_path / "r" / "taken.csv")}
    assert {"address", "left-out sender"} <= causes
    assert leaks(tmp_path / "r" / "model") == []


def test_an_earlier_model_loses_such_notes(federalist, tmp_path):
    assert b"12 invented lane" in stored(DATA / "format_3" / "mail")
    model = load(DATA / "format_3" / "mail")
    stylonet.report(model, attribute(model, federalist.documents[50].text), tmp_path / "r")
    save(model, tmp_path / "m")
    page = (tmp_path / "r" / "report.html").read_bytes().lower()
    for secret in (b"invented lane", b"555 0142", b"quiet cedar"):
        assert secret not in page and secret not in stored(tmp_path / "m")


def test_a_model_names_no_text_in_question(tmp_path):
    asked = Document("secret_will", prose("Ash"), date="1990", genre="will")
    letters = [replace(d, date="1800", genre="letter") for d in known()]
    model = stylonet.fit(Corpus([*letters, asked]))
    assert sum("secret_will" in said for said in model.notes) == 2
    save(model, tmp_path / "m")
    assert b"secret_will" not in stored(tmp_path / "m")
