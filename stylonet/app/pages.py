"""The app's pages, and what their buttons do.

A button's form is sent by the page's script, and is answered with where to go next, or with a
sentence. So a mistake leaves the page as it was.
"""

import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from flask import (
    Blueprint,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    send_from_directory,
    url_for,
)
from flask.typing import ResponseReturnValue as Answer
from werkzeug.exceptions import NotFound

from stylonet.app import forms, uploads
from stylonet.app.cases import CaseFolder, Choices, Status
from stylonet.app.jobs import Jobs
from stylonet.errors import InputError

pages = Blueprint("pages", __name__)
_NOT_FOR_READING = ("model", "tensorboard", "result.json")


def _home() -> Path:
    return current_app.config["HOME"]


def _jobs() -> Jobs:
    return current_app.config["JOBS"]


def _case(name: str) -> CaseFolder:
    return CaseFolder.named(_home(), name)


def _result(case: CaseFolder, result: str) -> Path:
    if result not in case.results:
        raise NotFound
    return case.result(result)


def _page(template: str, case: CaseFolder, **content: Any) -> str:
    with _jobs().lock:
        if (status := _jobs().status(case)).fault:
            case.save(Status())  # it has been shown now
    return render_template(template, case=case, choices=case.choices, status=status, **content)


def _go(page: str, case: CaseFolder) -> Answer:
    return {"next": url_for(page, name=case.name)}


def _add(folder: Path, field: str = "files") -> str:
    """The files, the pasted text and their writer, as the form has them."""
    form = request.form
    files = [file for file in request.files.getlist(field) if file.filename]
    if field != "files":
        return uploads.add(folder, files, "", "", None)
    pasted = form.get("pasted", "")
    writer = {"unknown": uploads.UNKNOWN, "writer": form.get("writer", "").strip()}.get(
        form.get("whose", "")
    )
    if writer == "" and (files or pasted.strip()):
        raise InputError("Say who wrote these texts, or choose another answer to whose they are.")
    return uploads.add(folder, files, pasted, form.get("pasted_title", "").strip(), writer)


@pages.get("/")
def home() -> Answer:
    cases = [(case, _jobs().status(case)) for case in CaseFolder.all(_home())]
    return render_template("home.html", cases=cases, folder=_home())


@pages.post("/cases")
def begin() -> Answer:
    federalist = "federalist" in request.form
    case = CaseFolder.new(_home(), Choices())
    try:
        title = "The Federalist" if federalist else _add(case.texts)
        if not title:
            raise InputError("There is no text yet. Choose files or a folder, or paste a text.")
    except Exception:
        shutil.rmtree(case.path)
        raise
    case.save(Choices(title=title, federalist=federalist))
    _jobs().start(case, "train" if federalist else "review")
    return _go(".texts", case)


@pages.get("/cases/<name>/")
def texts(name: str) -> Answer:
    case = _case(name)
    return _page("case.html", case, review=case.review, added=list(uploads.added(case)))


@pages.post("/cases/<name>/")
def change(name: str) -> Answer:
    """Every button of the page keeps all that the page holds."""
    case = _case(name)
    form = request.form
    with _jobs().lock:
        _jobs().check_idle(case)
        if case.finished:
            raise InputError("This case has been run, and stays as it is. Change a copy of it.")
        before = case.choices
        if form.get("edition", "") != case.edition:
            raise InputError("This case was changed in another window. Load this page again.")
        choices = forms.chosen(before, case.review, form)
        added = _add(case.texts)
        if form.get("then") == "add" and not added:
            raise InputError("There is no text to add. Paste one, or choose files.")
        if others := _add(case.others, "others"):
            choices.reference = "own"
        if unwanted := uploads.added(case).get(form.get("remove", "")):
            unwanted.unlink()
        if choices.reference == "own" and not uploads.files_in(case.others):
            choices.reference = "auto"
        case.save(choices)
        if added or others or "remove" in form or not choices.reads_as(before):
            case.forget_review()
        _jobs().start(case, "train" if form.get("then") == "train" else "review")
    return _go(".texts", case)


@pages.get("/cases/<name>/status")
def status(name: str) -> Answer:
    found = _jobs().status(case := _case(name))
    result = found.result and url_for(".result", name=name, result=found.result)
    return found.model_dump() | {"result": result, "reviewed": case.reviewed}


@pages.post("/cases/<name>/cancel")
def cancel(name: str) -> Answer:
    _jobs().cancel(case := _case(name))
    return _go(".texts", case)


@pages.get("/cases/<name>/ask")
def question(name: str) -> Answer:
    case = _case(name)
    return _page("ask.html", case) if case.finished else redirect(url_for(".texts", name=name))


@pages.post("/cases/<name>/ask")
def ask(name: str) -> Answer:
    case = _case(name)
    with _jobs().lock:
        _jobs().check_idle(case)
        if not case.finished:
            raise InputError("This case has not been run yet. Run it first.")
        answer = f"answer-{sum(r.startswith('answer') for r in case.results) + 1:03}"
        shutil.rmtree(case.question(answer), ignore_errors=True)  # one that got no answer
        if not (title := _add(case.question(answer))):
            raise InputError("There is no text to ask about. Paste one, or choose files.")
        _jobs().start(case, "predict", answer, title)
    return _go(".question", case)


@pages.get("/cases/<name>/tree")
def tree(name: str) -> Answer:
    case = _case(name)
    drawn = "tree" in case.results
    return (
        redirect(url_for(".result", name=name, result="tree"))
        if drawn
        else _page("tree.html", case)
    )


@pages.post("/cases/<name>/tree")
def draw(name: str) -> Answer:
    if "tree" not in (case := _case(name)).results:
        _jobs().start(case, "tree")
    return _go(".tree", case)


@pages.get("/cases/<name>/results/<result>/")
def result(name: str, result: str) -> Answer:
    case = _case(name)
    tables = sorted(path.name for path in _result(case, result).glob("*.csv"))
    return _page("result.html", case, result=result, tables=tables)


@pages.get("/cases/<name>/results/<result>/<file>")
def file(name: str, result: str, file: str) -> Answer:
    """Only the report is ever shown, and it may run no script."""
    shown = file == "report.html" and "download" not in request.args
    answer = send_from_directory(_result(_case(name), result), file, as_attachment=not shown)
    answer.headers["Content-Security-Policy"] = (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'; "
        "sandbox allow-same-origin allow-modals"
    )
    return answer


@pages.get("/cases/<name>/results/<result>.zip")
def archive(name: str, result: str) -> Answer:
    folder = _result(_case(name), result)
    packed = tempfile.TemporaryFile()  # noqa: SIM115  (the answer closes it)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in uploads.files_in(folder):
            if (inside := path.relative_to(folder)).parts[0] not in _NOT_FOR_READING:
                archive.write(path, inside)
    packed.seek(0)
    return send_file(packed, as_attachment=True, download_name=f"stylonet-{result}.zip")


@pages.post("/cases/<name>/copy")
def copy(name: str) -> Answer:
    _jobs().start(case := _case(name).copy(), "review")
    return _go(".texts", case)


@pages.post("/cases/<name>/delete")
def delete(name: str) -> Answer:
    with _jobs().lock:
        _jobs().cancel(case := _case(name))
        shutil.rmtree(case.path)
    return {"next": url_for(".home")}
