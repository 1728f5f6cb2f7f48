"""Which words of a message are its sender's, and which texts are no messages at all."""

import json

import pytest
from helpers import prose, write

from stylonet import InputError, read_corpus, read_texts
from stylonet.reading.text import normalise

OWN = "The boats came in. Nobody met them."
THEIRS = "Tell me whether the boats were in before the storm broke over the harbour wall."


def mail(body, sender="Ann Ash <ann@example.org>", subject="Boats", day=4, more=""):
    return (
        f"From: {sender}\nDate: {day} Mar 2019 09:12:00 +0000\nSubject: {subject}\n{more}\n{body}\n"
    )


def read(tmp_path, name, content):
    (document,) = read_texts(write(tmp_path / name, content)).documents
    return document


DATED = {
    "Polish": "Od: Bo Birch\nWysłano: 3 marca 2019 08:40\nDo: Cy\nTemat: Łodzie\n\n{}",
    "French": "De\xa0: Bo <bo@example.org>\nEnvoyé\xa0: dimanche 3 mars 2019 08:40\nÀ\xa0: Cy\nObjet\xa0: Bateaux\n\n{}",
    "Chinese": "发件人：Bo\n发送时间：2019年3月3日 8:40\n收件人：Cy\n主题：船\n\n{}",
    "Hindi": "प्रेषक: Bo\nभेजा गया: 3 मार्च 2019 08:40\nप्रति: Cy\nविषय: नाव\n\n{}",
    "bold": "________________________________\n*From:* Bo\n*Sent:* March 3, 2019 8:40 AM\n*To:* Cy\n\n{}",
    "wrapped": "From: Bo Birch [mailto:bo@example.org] On Behalf Of the Harbour Office,\nPort Quay\nSent: 3 March 2019 08:40\nTo: Cy\n\n{}",
    "banner": "-----Ursprüngliche Nachricht-----\nVon: bo@example.org\n\n{}",
    "announced": "Begin forwarded message:\n\nFrom: Bo <bo@example.org>\nSubject: Nets\nDate: 3 March 2019 at 08:40:00 GMT\n\n{}",
    "announced and marked": "Begin forwarded message:\n\n> From: Bo <bo@example.org>\n> Subject: Nets\n> Date: 3 March 2019 at 08:40:00 GMT\n>\n> {}",
    "Notes": "Bo Birch@QUAY\n03/03/2001 08:40 AM\nTo: Cy Cedar/LON/QUAY@QUAY, Di Dale/LON/QUAY@QUAY, Ed \nElm/LON/QUAY@QUAY\ncc:  \nSubject: Nets\n\n{}",
    "Notes, from outside": '"Birch, Bo" <bo@example.org> on 03/03/2001 08:40:11 AM\nPlease respond to bo@example.org\nTo: Cy\ncc:  \nSubject: Nets\n\n{}',
    "Notes, indented": "\tBo Birch\n\t03/03/2001 08:40 AM\n\t\t \n\t\t To: Cy Cedar/LON/QUAY@QUAY\n\t\t cc: \n\t\t Subject: Nets\n\n{}",
    "Notes, with a gap": "From: Bo Birch on 03/03/2001 08:40 AM\n\n\nTo: Cy Cedar/LON/QUAY@QUAY\ncc:  \nSubject: Nets\n\n{}",
    "Notes, forwarded": "----- Forwarded by Ann Ash/LON/QUAY on 03/04/2001 09:10 \nAM -----\n\n{}",
    "GroupWise": ">>> Bo Birch <bo@example.org> 03/03/01 08:40AM >>>\n{}",
    "unmarked": "Le 3 mars 2019 à 08:40, Bo <bo@example.org> a écrit :\n\n{}",
    "arrows": "Den 3 mars 2019 08:40 skrev Bo Birch\n<bo@example.org>:\n\n> {}",
    "no colon": "2019/3/3 Bo Birch <bo@example.org>\n\n> {}",
    "colons": "Bo (bo@example.org) kirjoitti:\n: {}\n: And the nets?",
    "one bar": "On 3 March 2019 at 08:40, Bo Birch wrote:\n| {}",
}
UNDATED = {
    "to the sender": "Fra: Bo\nTil: Ann Ash\nEmne: Garn\n\n{}",
    "same subject": "Da: Bo\nA: Cy\nOggetto: R: Boats\n\n{}",
    "four fields": "Van: Bo\nVerzonden: zondag\nAan: Cy\nOnderwerp: Netten\n\n{}",
    "initials": "  BB> {}\n  BB> And the nets?",
    "spilt": "> Tell me whether the boats were in before the storm broke over the old\nharbour\n> wall.",
    "scrubbed": "-------------- next part --------------\nAn HTML attachment was scrubbed...\nURL: <http://example.org/a.html>",
    "footer": "-- \nAnn\n\n_______________________________________________\nBoats mailing list",
}


@pytest.mark.parametrize("kind", [*DATED, *UNDATED])
def test_an_earlier_message_is_not_the_senders(tmp_path, kind):
    body = f"{OWN}\n\n" + (DATED | UNDATED)[kind].format(THEIRS)
    assert read(tmp_path, "a.eml", mail(body)).text == OWN


@pytest.mark.parametrize("kind", DATED)
def test_a_pasted_reply_loses_what_an_address_or_a_date_introduces(tmp_path, kind):
    assert read(tmp_path, "a.txt", f"{OWN}\n\n{DATED[kind].format(THEIRS)}").text == OWN


@pytest.mark.parametrize("kind", UNDATED)
def test_and_nothing_else(tmp_path, kind):
    text = f"{OWN}\n\n{UNDATED[kind].format(THEIRS)}"
    assert read(tmp_path, "a.txt", text).text == normalise(text)


@pytest.mark.parametrize("kind", DATED)
def test_a_long_work_is_never_cut(tmp_path, kind):
    text = f"{OWN}\n\n{DATED[kind].format(THEIRS)}\n\n-- \n{prose('Ash', 3200)}"
    assert read(tmp_path, "a.txt", text).text == normalise(text)


@pytest.mark.parametrize(
    "text",
    [
        f"From: bo@example.org\nTo: Ann\nDate: 3 March 2019\n\n{prose('Ash', 3200)}",
        f"From: The Keeper\nTo: Mother\n\n{OWN}\n\nFrom: Mother\nTo: The Keeper\n\n{THEIRS}",
        f"On Boats\nName: Ann Ash\nDate: 3/4/2019\nCourse: History\nTeacher: Birch\n\n{OWN}",
        f"Storm at Sea\n\nBy: Ann Ash\nPublished: 2019-03-04 09:12\nSource: The Packet\n\n{OWN}",
        f"{OWN}\n\nOn 3 March 1915 the keeper wrote:\n> {THEIRS}\n\nSo it ended.",
        f"3.3.2019 08:40 - Walked down to the quay: nobody there.\n4.3.2019 09:00 - {OWN}",
        f"{OWN}\n\n3 March 2019, 08:40, at the Quay:\n{THEIRS}",
    ],
    ids=["long memo", "letters", "essay", "article", "history", "diary", "journal"],
)
def test_prose_is_read_whole(tmp_path, text):
    document = read(tmp_path, "a.txt", text)
    assert (document.text, document.taken, document.sender) == (normalise(text), (), None)


@pytest.mark.parametrize(
    "middle",
    [
        "From: Hull\nTo: Leith\nBy: boat",
        "When: 3 March 2019, 10:00\nWhere: the quay\nWho: all of us",
        "Name: Bo Birch\nPhone: 01632 960 001\nMail: bo@example.org",
        "Flour: two cups\nSugar: one cup\nEggs: three\nMilk: a little",
        "Boat: Gull\nSold: 3 March 2019\nBuyer: Birch\nKeel: oak\nSails: two\nNets: none",
        "Q: Who came?\nA: Nobody.\nQ: Why?\nA: It rained.",
        "| boat | crew | nets |\n| Gull | four | none |",
        ":-) So I said.\n:-( And so it was.",
        "----- The second day -----",
        "From the quay we saw it all.",
        "We meet on 3 March 2019 at 10:00, and the plan is as follows:",
        f"--\n{prose('Ash', 60)}",
    ],
)
def test_a_message_keeps_what_only_looks_like_anothers(tmp_path, middle):
    body = f"{OWN}\n\n{middle}\n\nThat is all."
    box = f"From ann@example.org Mon Mar  4 09:12:00 2019\n{mail(body)}"
    assert read(tmp_path, "a.mbox", box).text == normalise(body)


@pytest.mark.parametrize("mark", [">", "|", ":", "|>", " > >", "Bo>"])
def test_answers_between_quotations_are_the_senders(tmp_path, mark):
    body = f"Bo Birch wrote:\n{mark} Did they?\n{mark} When?\nThe boats came in.\n\n{mark} And?\n\nNobody met them."
    assert read(tmp_path, "a.eml", mail(body)).text == OWN


@pytest.mark.parametrize(
    ("body", "more"),
    [
        ("The boats ca \nme in.  \nNobody met them.\n-- \nAnn", "Content-Type: text/plain; format=flowed; delsp=yes\n"),
        (f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\n{OWN}\n-----BEGIN PGP SIGNATURE-----\n\niQE\n-----END PGP SIGNATURE-----", ""),
        (f"{OWN}\n\n\t[[alternative HTML version deleted]]", ""),
        (f'<div class="gmail_quote"><div class="gmail_attr">Bo:</div><blockquote>{THEIRS}</blockquote><div>{OWN}</div></div>', "Content-Type: text/html\n"),
        (f"<p>{OWN}</p><div>Am 03.03.19 um 08:40 schrieb Bo:</div><blockquote>{THEIRS}</blockquote>", "Content-Type: text/html\n"),
        (f"<p>{OWN}</p><p><b>Von:</b> Bo\nBirch<br><b>Gesendet:</b>\n3. März 2019 08:40<br><b>An:</b> Cy</p><p>{THEIRS}</p>", "Content-Type: text/html\n"),
    ],
    ids=["flowed", "signed", "list", "Gmail", "blockquote", "Outlook"],
)  # fmt: skip
def test_what_programs_add(tmp_path, body, more):
    assert read(tmp_path, "a.eml", mail(body, more=more)).text == OWN


def test_an_escaped_from_is_no_quotation(tmp_path):
    assert (
        read(tmp_path, "a.eml", mail("Look.\n>From here we see.")).text == "Look. From here we see."
    )


def test_mail_saved_with_headers_in_another_language(tmp_path):
    head = "Von:\tAnn\nGesendet:\t4. März 2019 09:12\nAn:\tBo\nBetreff:\tBoote\n\n"
    assert read(tmp_path, "a.txt", f"{head}{OWN}\n\n{DATED['Polish'].format(THEIRS)}").text == OWN


def mailbox(tmp_path, *mails):
    box = "".join(f"From x Mon Mar  4 09:12:00 2019\n{one}\n" for one in mails)
    return [(d.author, d.text) for d in read_corpus(write(tmp_path / "a.mbox", box)).documents]


def test_what_an_earlier_sender_wrote_is_his_however_it_is_marked(tmp_path):
    marked = "Bo says:\n~ " + THEIRS.replace(" the storm", "\n~ the storm")
    assert mailbox(
        tmp_path,
        mail(f"{marked}\n\n{OWN}", subject="Other"),  # filed first, but sent later
        mail(THEIRS, "Bo <bo@example.org>", day=3),
        mail(f"Again. {THEIRS}", "Bo <bo@example.org>", day=5),
    ) == [("Ann Ash", OWN), ("Bo", THEIRS), ("Bo", f"Again. {THEIRS}")]


def test_a_stock_phrase_is_anyones_but_a_line_from_the_thread_is_quoted(tmp_path):
    phrase = "Please let me know if you have any questions."
    assert mailbox(
        tmp_path,
        mail(phrase, "Bo <bo@example.org>", day=3),
        mail(f"{phrase}\n{OWN}", subject="SV: Boats"),
        mail(f"No nets.\n{phrase}", "Cy <cy@example.org>", subject="Nets"),
    ) == [("Bo", phrase), ("Ann Ash", OWN), ("Cy", f"No nets. {phrase}")]


def test_a_large_mailbox_is_indexed_by_a_sample(tmp_path, monkeypatch):
    monkeypatch.setattr("stylonet.reading.messages.copied._INDEXED", 1500)
    theirs = prose("Birch", 300)
    first, reply = mailbox(
        tmp_path, mail(theirs, "Bo <bo@example.org>", day=3), mail(f"{OWN}\n{theirs}")
    )
    assert first[1] == theirs
    assert reply[1].startswith(OWN) and len(reply[1].split()) < 25


def test_what_was_taken_is_listed_and_a_large_loss_is_noted(tmp_path):
    write(tmp_path / "most.eml", mail(f"{OWN}\n\n> {THEIRS}\n\n-- \nAnn Ash"))
    write(tmp_path / "little.eml", mail(f"{prose('Ash', 200)}\n\n> {THEIRS}"))
    corpus = read_texts(tmp_path)
    assert [(t.cause, t.words, t.opening) for t in corpus.documents[1].taken] == [
        ("quotation", 15, f"> {THEIRS}"),
        ("signature", 2, "-- Ann Ash"),
    ]
    assert corpus.notes[-1].facts["files"] == [
        "most.eml (17 of 24 words: quotation 15; signature 2)"
    ]


@pytest.mark.parametrize("rules", [["--"] * 4, ["_" * n for n in (30, 31, 32, 30)]])
def test_rules_between_many_paragraphs_mark_no_signature(tmp_path, rules):
    body = OWN + "".join(f"\n{rule}\n{OWN}" for rule in rules)
    assert read(tmp_path, "a.eml", mail(f"{body}\n-- \nAnn")).text == normalise(body)


def test_a_signature_a_disclaimer_and_a_footer_may_all_be_ruled_off(tmp_path):
    body = f"{OWN}\n--\nAnn\n--\nFor its addressee alone.\n--\nThe harbour list"
    assert read(tmp_path, "a.eml", mail(body)).text == OWN


def test_a_footer_does_not_lengthen_a_signature(tmp_path):
    body = f"{OWN}\n-- \n{'word ' * 290}\n{'_' * 30}\n{'list ' * 30}"
    assert read(tmp_path, "a.eml", mail(body)).text == OWN


@pytest.mark.parametrize(
    "ending",
    [
        "Ann Reed of Kent\nTel 020 7946 0958",
        "Ann Reed\n+44 20 7946 0958",
        "Ann Reed of Kent\nTel 020 7946 0958\nFax 020 7946 0959",
        "Tel 020 7946 0958\nFax 020 7946 0959",
        "Tel 020 7946 0958\nWrite soon.\nTel 020 7946 0958",
        '"Ring me at once\n01 23 45 67 89',
    ],
)
def test_a_letter_that_ends_in_a_phone_number_is_no_table(tmp_path, ending):
    letter = f"Dear Bo,\n{OWN}\n{ending}"
    assert read(tmp_path, "a.txt", letter).text == normalise(letter)


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("I [i]really[/i] think it [B]wrong[/B].", "I really think it wrong."),
        ("See [url=http://example.org]this[/url], Will[i]am.", "See this, William."),
        ("Thanks for it<nl>See you<new>Hello", "Thanks for it See you Hello"),
        ("He says [i]t is so, in [i]Emma[/i].", "He says it is so, in Emma."),
        ("Try [code]print it[/code]", "Try print it"),
    ],
)
def test_a_tag_joins_no_word(tmp_path, marked, plain):
    assert read(tmp_path, "a.txt", marked).text == plain


def test_a_tables_name_for_a_chat_keeps_its_senders_apart(tmp_path):
    lines = (f"04/03/2019, 09:1{i} - {name}: {OWN}" for i, name in enumerate(["Ann", "Bo"] * 3))
    write(tmp_path / "chat.txt", "\n".join(lines))
    table = write(tmp_path / "a.csv", "name,author,file\nthe chat,,chat.txt\n")
    assert [d.name for d in read_corpus(table).documents] == ["chat: Ann", "chat: Bo"]


def test_a_narrow_table_of_frequencies_may_have_two_words_in_its_corner(tmp_path):
    table = write(
        tmp_path / "a.txt", "most frequent A_1 A_2 B_1\nthe 6 5 7\nof 3 4 2\nupon 1 0 0\n"
    )
    with pytest.raises(InputError, match="is a table of frequencies"):
        read_texts(table)


def test_a_boxed_signature_goes_with_the_lists_footer(tmp_path):
    rule = "_" * 30
    body = f"{OWN}\n{rule}\nAnn Ash, Harbour Office\n{rule}\n\n{rule}\nThe harbour list"
    assert read(tmp_path, "a.eml", mail(body)).text == OWN


def test_signatures_take_no_more_than_one_may_hold(tmp_path):
    paragraphs = [prose("Ash", 200, seed) for seed in range(4)]
    text = read(tmp_path, "a.eml", mail("\n-- \n".join(paragraphs))).text
    assert text == normalise("\n-- \n".join(paragraphs[:3]))


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Hi.<br>I think x<y holds, and so on.", "Hi. I think x<y holds, and so on."),
        ("Hi.<br>If x<y, then <b>stop</b>.", "Hi. If x<y, then stop."),
        ("Hi.<br>Use the <title> tag, and stop.", "Hi. Use the <title> tag, and stop."),
        ("<i>First line.<br>Second line.<br>", "First line. Second line."),
        ("<table><tr><td>One<td>Two</table><br>So.", "One Two So."),
        ('Hi.<br><span style="color: red">A clipped post', "Hi. A clipped post"),
        (f"<b>No.</b> He wrote: <blockquote>{THEIRS}", "No. He wrote:"),
        (f"RT @bo: {THEIRS}\n" + f"{OWN}\n" * 9, " ".join([OWN] * 9)),
        (f"{OWN} RT @bo: {THEIRS}\n{THEIRS}", OWN),
        ("Hi.<br>Dear Bo<nl>thanks", "Hi. Dear Bo thanks"),
        (f"{OWN}\rOn 3 March 2019, Bo <bo@example.org> wrote:\r> {THEIRS}", OWN),
    ],
)
def test_a_cell_keeps_its_writers_words_and_no_others(tmp_path, cell, text):
    table = write(tmp_path / "a.jsonl", json.dumps({"author": "Ann", "text": cell}))
    assert [d.text for d in read_corpus(table).documents] == [text]
