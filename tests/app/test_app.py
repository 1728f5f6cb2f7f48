"""The app as its user meets it. One file, so that one server serves every test."""

import csv
import http.client
import io
import json
import os
import shlex
import shutil
import signal
import zipfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil
import pytest
from helpers import corpus, known, papers, prose, results, write, write_folders
from playwright.sync_api import expect

from stylonet.reading.formats.limits import FILE_LIMIT

HOSTILE = "<img src=x onerror=alert(1)>, ${oc.env:HOME} 李白"


def file(name, content):
    data = content if isinstance(content, bytes) else content.encode()
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def table(documents):
    csv.writer(data := io.StringIO()).writerows(
        [("name", "author", "text"), *((d.name, d.author, d.text) for d in documents)]
    )
    return data.getvalue()


def mailbox(documents):
    return "".join(
        f"From x Mon Mar  1 10:00:00 2021\nFrom: {d.author} <{d.author}@example.org>\n"
        f"Subject: {d.name}\nMessage-ID: <{d.name}@example.org>\n\n{d.text}\n\n"
        f"On 1 March 2021, Cedar wrote:\n> {prose('Cedar', 24, i)}\n\n"
        for i, d in enumerate(documents)
    )


@contextmanager
def reading(page):
    """Waits for the page that shows what came of the block."""
    page.evaluate("document.body.dataset.old = true")
    yield
    page.locator("body:not([data-old], [data-busy]) #review form").wait_for()
    page.wait_for_load_state()


def add(page, *files):
    with reading(page):
        page.get_by_label("Choose files", exact=True).set_input_files(files)


def drop(page, path):
    """As from a file manager. Only the browser's own protocol can drag a real folder."""
    box = page.locator(".drop").first.bounding_box()
    dragged = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    with reading(page):
        for step in ("dragEnter", "dragOver", "drop"):
            at = {"x": box["x"] + 9, "y": box["y"] + 9}
            session.send("Input.dispatchDragEvent", {"type": step, "data": dragged} | at)


def press(page, button):
    with reading(page):
        page.get_by_role("button", name=button, exact=True).click()


def unfold(page, summary):
    closed = page.locator("details:not([open]) > summary").filter(has_text=summary)
    if closed.count():
        closed.first.click()


def writers(page):
    """Each one's name, whether he is a candidate, and his amounts."""
    return [
        (
            row.locator("input").first.input_value(),
            row.get_by_role("checkbox").is_checked(),
            row.locator("> span").inner_text(),
        )
        for row in page.locator(".writer:has(input)").all()
    ]


def run(page):
    unfold(page, "Feature set")
    page.get_by_role("radio", name="frequent words").check()
    page.get_by_role("button", name="Run", exact=True).click()
    page.wait_for_url("**/results/run/")
    return page.frame_locator("iframe")


def fits(page):
    """Whether it needs no scrolling sideways in a narrow window."""
    page.set_viewport_size({"width": 360, "height": 700})
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size({"width": 1200, "height": 800})
    return width <= 360


def workers(app):
    """The processes that are at a task."""
    children = psutil.Process(app.process.pid).children()
    return [worker for child in children for worker in child.children()]


TWO = [("Ash", True, "6 works, 3,600 words"), ("Birch", True, "6 works, 3,600 words")]


def test_the_federalist_starts_from_the_keyboard_and_can_be_cancelled(app, page):
    button = page.get_by_role("button", name="Try the Federalist")
    for _ in range(8):
        page.keyboard.press("Tab")
        if button.evaluate("button => button === document.activeElement"):
            break
    page.keyboard.press("Enter")
    expect(page.locator("progress[value]")).to_be_visible()
    expect(page.locator("#stage")).to_contain_text("Training")
    (worker,) = workers(app)
    press(page, "Cancel")
    assert not worker.is_running()
    assert {path.suffix for path in app.folder(page).iterdir()} == {".json"}

    assert [row[:2] for row in writers(page)] == [
        ("Hamilton", True),
        ("Jay", False),
        ("Madison", True),
    ]
    unfold(page, "Texts of Hamilton")
    expect(page.get_by_text("Left out: shared passage").first).to_be_visible()
    expect(page.locator(".finding")).to_contain_text("American pamphlets")
    press(page, "Yes, they are of that kind")
    expect(page.locator("#peers")).to_contain_text("as you stated")


def test_a_case_from_its_folder_to_its_deletion(app, page, command, tmp_path):
    letters = write_folders(tmp_path / "letters", corpus(("Ash", "Birch", "Cedar")).documents)
    shutil.move(letters / "Ash" / "Ash_0.txt", letters / "Birch")
    assert fits(page)
    drop(page, letters)
    folder = app.folder(page)
    assert [row[2] for row in writers(page)[:2]] == ["5 works, 3,000 words", "7 works, 4,200 words"]

    unfold(page, "Texts of Birch")
    page.get_by_label("Author of Ash_0").fill("Ash")
    page.get_by_label("Birch_5 is in question").check()
    page.get_by_label("Name of Birch").fill(HOSTILE)
    page.get_by_label("Cedar is a candidate").uncheck()
    assert fits(page)
    press(page, "Apply changes")
    assert writers(page) == [
        (HOSTILE, True, "5 works, 3,000 words, and 1 put in question"),
        TWO[0],
        ("Cedar", False, "6 works, 3,600 words"),
    ]

    report = run(page)
    expect(report.locator("body")).to_contain_text(HOSTILE)
    assert fits(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download with tables").click()
    shutil.unpack_archive(download.value.path(), tmp_path / "saved", "zip")
    saved = results(tmp_path / "saved")
    assert (saved["authors"], saved["outsiders"]) == ([HOSTILE, "Ash"], ["Cedar"])
    choices = {text["name"]: text["methods"]["network"] for text in saved["texts"]}
    assert (choices["Birch_5"], choices["by_Ash"], len(choices)) == (HOSTILE, "Ash", 4)
    assert {"report.html", "verdicts.csv", "figures"} <= {p.name for p in tmp_path.glob("saved/*")}

    unfold(page, "the command that repeats this")
    _, *arguments = shlex.split(page.locator("#command").inner_text())
    assert "feature=frequent_words" in arguments
    assert command(*arguments, "hydra.run.dir=again") == 0
    assert results(tmp_path / "again")["texts"] == saved["texts"]

    page.get_by_role("link", name="Ask about another text").click()
    page.get_by_label("Text", exact=True).fill(asked := prose("Ash", 600, 98))
    page.get_by_label("What to call it").fill("<b>A letter")
    page.get_by_label("Choose files").set_input_files(file("torn.docx", "no archive"))
    expect(page.get_by_role("alert")).to_contain_text("torn.docx is damaged")
    assert page.get_by_label("Text", exact=True).input_value() == asked
    page.get_by_role("button", name="Who wrote it?").click()
    expect(report.locator(".answer")).to_contain_text("<b>A letter")
    expect(report.locator(".verdicts .forced").first).to_have_text("Ash")

    page.get_by_role("link", name="Cluster tree").click()
    page.get_by_role("button", name="Draw the tree").click()
    page.wait_for_url("**/results/tree/")
    expect(report.locator("figure img").first).to_be_visible()
    expect(report.locator("table").first).to_contain_text(HOSTILE)

    old = app.address
    app.stop()
    page.get_by_text("Delete this case").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("alert")).to_contain_text("Start stylonet app again")
    app.start()
    assert urlsplit(old).path != urlsplit(app.address).path
    page.goto(app.address)
    page.get_by_role("link", name="letters").click()
    expect(report.locator(".answer")).to_contain_text("4 texts")

    address = page.url
    page.get_by_role("link", name="Texts and settings").click()
    expect(page.get_by_label("Name of Ash")).to_be_disabled()
    press(page, "Change a copy")
    assert (writers(page)[1], app.folder(page) != folder) == (TWO[0], True)

    page.goto(address)
    page.get_by_text("Delete this case").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("link", name="letters", exact=True)).to_have_count(0)
    page.wait_for_url(app.address)
    assert not folder.exists()
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("no such case")


@pytest.mark.parametrize(
    "files",
    [
        [file("a.zip", zipped({f"letters/{d.author}/{d.name}.txt": d.text for d in known()}))],
        [file("letters.csv", table(known()))],
        [
            file(
                "list.csv", "author,file\n" + "".join(f"{d.author},{d.name}.md\n" for d in known())
            ),
            *(file(f"{d.name}.md", d.text) for d in known()),
        ],
        [
            file(
                "ash.json", json.dumps([{"author": "Ash", "text": d.text} for d in known(["Ash"])])
            ),
            *(file(f"{d.name}.txt", d.text) for d in known(["Birch"])),
        ],
    ],
    ids=["zip", "table", "table of files", "table and files"],
)
def test_texts_come_in_many_forms(page, files):
    add(page, *files)
    assert writers(page) == TWO
    assert page.get_by_text("Not read").count() == 0


def test_a_mailbox_is_dropped_and_a_text_is_pasted(page, tmp_path):
    drop(page, write(tmp_path / "list.mbox", mailbox(known())))
    assert writers(page) == TWO
    unfold(page, "Texts of Ash")
    expect(page.locator(".taken").first).to_contain_text("Cedar wrote")
    expect(page.get_by_text("No text is in question yet")).to_be_visible()

    unfold(page, "Add more texts")
    unfold(page, "Or paste a text")
    page.get_by_label("Text", exact=True).fill(prose("Ash", 240, 99))
    page.get_by_label("Name of Birch").fill("B. Birch")
    press(page, "Add this text")
    expect(page.locator(".writer").last).to_contain_text("1 text, 240 words")
    assert [row[:2] for row in writers(page)] == [("Ash", True), ("B. Birch", True)]


def test_she_is_told_beforehand_that_there_are_no_peers(app, page, federalist, tmp_path):
    page.get_by_label("The writer of these texts").fill("Madison")
    add(page, *(file(f"{d.name}.txt", d.text) for d in papers(federalist, "Madison")[:10]))
    page.get_by_label("Kind of writing").select_option("en-drama")
    press(page, "Run")
    expect(page.locator("#no-peers")).to_contain_text("No peers are known for Madison")
    expect(page.locator("#fault")).to_contain_text("press Run again")
    assert not (app.folder(page) / "results").exists()

    others = write_folders(tmp_path / "others", known([f"Writer {c}" for c in "ABCDEFGH"], 2, 1100))
    with reading(page):
        page.get_by_label("Choose a folder of other writers").set_input_files(others)
    expect(page.locator("#peers")).to_contain_text("your own reference")
    assert page.get_by_label("Kind of writing").input_value() == "own"


@pytest.mark.parametrize(
    ("upload", "sentence"),
    [
        (file("a.zip", "no archive"), "a.zip cannot be opened"),
        (file("a.zip", zipped({})), "a.zip holds no texts"),
        (file("../a.txt", "words"), "../a.txt is no name for a file"),
        (file(f"{'a' * 300}.txt", "words"), "could not be stored"),
    ],
    ids=["damaged zip", "empty zip", "path", "long name"],
)
def test_a_refused_upload_loses_nothing_and_leaves_nothing(app, page, upload, sentence):
    before = set(app.home.iterdir())
    unfold(page, "Or paste a text")
    page.get_by_label("Text", exact=True).fill("Some words.")
    page.get_by_label("Choose files").set_input_files(upload)
    expect(page.get_by_role("alert")).to_contain_text(sentence)
    assert str(app.home) not in page.get_by_role("alert").inner_text()
    assert page.get_by_label("Text", exact=True).input_value() == "Some words."
    assert set(app.home.iterdir()) == before


def test_the_limit_on_size_holds_in_the_page_and_behind_it(app, page, tmp_path):
    before = set(app.home.iterdir())
    os.truncate(large := write(tmp_path / "large.txt", ""), FILE_LIMIT + 1)
    page.get_by_label("Choose files").set_input_files(large)
    expect(page.get_by_role("alert")).to_contain_text("large.txt holds 100 MB; the limit is")
    packed = zipped({"inner.txt": large.read_bytes()})
    page.get_by_label("Choose files").set_input_files(file("small.zip", packed))
    expect(page.get_by_role("alert")).to_contain_text("inner.txt holds 100 MB; the limit is")
    assert set(app.home.iterdir()) == before


def test_an_empty_form_gets_a_sentence(page):
    unfold(page, "Or paste a text")
    page.get_by_role("button", name="Add this text").click()
    expect(page.get_by_role("alert")).to_contain_text("There is no text yet")
    page.get_by_label("Text", exact=True).fill("Some words.")
    page.get_by_role("radio", name="They are by").check()
    page.get_by_role("button", name="Add this text").click()
    expect(page.get_by_role("alert")).to_contain_text("Say who wrote these texts")


def test_faults_in_a_case_are_mended_one_by_one(app, page):
    fault = page.locator("#review-fault")
    texts = [file(f"{d.name}.txt", d.text) for d in known()]
    add(page, *texts, file("Ash_torn.docx", "no archive"), file("Cedar_1.txt", "Too few words."))
    expect(fault).to_contain_text("Ash_torn.docx is damaged")
    assert str(app.home) not in fault.inner_text()
    with reading(page):
        fault.get_by_role("button", name="Take out").click()
    assert writers(page) == [*TWO, ("Cedar", False, "1 work, 3 words")]

    page.get_by_label("Cedar is a candidate").check()
    page.get_by_label("Name of this case").fill("Kept")
    page.get_by_label("Name of Ash").fill("")
    page.get_by_role("button", name="Apply changes").click()
    expect(page.locator("#fault")).to_contain_text("Ash was left without a name")
    page.get_by_label("Name of Ash").fill("Ash")
    press(page, "Run")
    expect(fault).to_contain_text("too little text by Cedar")
    assert page.get_by_label("Name of this case").input_value() == "Kept"

    for name in ("Ash", "Birch", "Cedar"):
        page.get_by_label(f"{name} is a candidate").uncheck()
    press(page, "Apply changes")
    expect(fault).to_contain_text("No writer is a candidate")

    for name in ("Ash", "Birch"):
        page.get_by_label(f"{name} is a candidate").check()
    page.get_by_label("surely wrote every text").check()
    with reading(page):
        page.get_by_role("button", name="Run", exact=True).click()
        expect(page.locator("#stage")).to_contain_text("Training")
        (worker,) = workers(app)
        worker.send_signal(signal.SIGKILL)
    expect(page.locator("#fault")).to_contain_text("stopped before it was done")
    assert page.get_by_label("surely wrote every text").is_checked()
    assert not {"scratch", "results"} & {path.name for path in app.folder(page).iterdir()}


def test_a_table_reaches_no_file_that_was_not_added(page, tmp_path):
    private = write(tmp_path / "private.txt", "These are private words.")
    add(page, file("list.csv", f"author,file\nAsh,{private}\n"))
    expect(page.locator("#review-fault")).to_contain_text("not among the files that you added")
    assert "private words" not in page.content()


def test_only_its_own_page_is_answered(app):
    address = urlsplit(app.address)

    def status(path, method="GET", **headers):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request(method, path, headers=headers)
        code = connection.getresponse().status
        connection.close()
        return code

    assert status(address.path) == 200
    assert {status(path) for path in ("/", "/wrong/", "/static/app.js", "/%C3%A9/")} == {403}
    assert status(address.path, Host=f"example.org:{address.port}") == 403
    for origin in ("http://example.org", "http://127.0.0.1:1", "null"):
        assert status(f"{address.path}cases", "POST", Origin=origin) == 403
    assert status(f"{address.path}cases/%2e%2e/delete", "POST") == 400
    listening = psutil.Process(app.process.pid).net_connections()
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}


def test_a_mistake_in_starting_it_gets_one_line(app, command, tmp_path):
    assert "Did you mean port?" in command("app", "prot=1")
    assert "port=many" in command("app", "port=many")
    port = urlsplit(app.address).port
    assert f"port={port} cannot be used" in command("app", f"port={port}", f"folder={tmp_path}")
