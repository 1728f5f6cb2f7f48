"""The web application: its limits, its headers, and how it words a fault."""

import io
from pathlib import Path
from typing import IO

from flask import Flask, Request, render_template, request
from flask.typing import ResponseReturnValue as Answer
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from stylonet.app.jobs import Jobs
from stylonet.app.pages import pages
from stylonet.errors import InputError, listing, printable
from stylonet.library.shipped import kinds, language_code
from stylonet.reading.formats import NAMED
from stylonet.reading.formats.limits import CORPUS_LIMIT, FILE_LIMIT, MB
from stylonet.reporting.peers import described
from stylonet.settings import CONF, groups, options

UPLOAD_LIMIT = CORPUS_LIMIT + 64 * MB  # with room for the form around the files
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Cache-Control": "no-store",  # or the browser would keep the texts after they are deleted
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SENTENCES = {
    404: "There is no such page. What it showed may have been deleted.",
    413: f"That is too large: the limit is {FILE_LIMIT // MB} MB a text. Split it.",
    500: "stylonet met a fault of its own. The details are in the window where you started it.",
}


class _Request(Request):
    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        """In memory, since a corpus may have more files than a process may hold open."""
        return io.BytesIO()


def make_app(home: Path, jobs: Jobs) -> Flask:
    app = Flask(__package__)
    app.request_class = _Request
    app.config.update(HOME=home, JOBS=jobs, MAX_FORM_MEMORY_SIZE=FILE_LIMIT, MAX_FORM_PARTS=None)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        kinds=kinds(),
        language_code=language_code,
        described=described,
        listing=listing,
        features=_features(),
        usual_feature=groups("train")["feature"],
        formats=NAMED,
        file_limit=FILE_LIMIT,
        corpus_limit=CORPUS_LIMIT,
    )
    app.register_blueprint(pages)
    app.after_request(_with_headers)
    for fault in (InputError, OSError, HTTPException):
        app.register_error_handler(fault, _as_sentence)
    return app


def _features() -> dict[str, str]:
    """Each file's first line is for Hydra, and its second says what it counts."""
    offline = [name for name in options("feature") if name != "encoder"]  # which is a download
    files = {name: CONF / "feature" / f"{name}.yaml" for name in offline}
    return {
        name: path.read_text("utf-8").split("\n")[1].strip("# ") for name, path in files.items()
    }


def _with_headers(answer: Response) -> Response:
    policy = answer.headers.get("Content-Security-Policy", _POLICY)
    answer.headers.update(_HEADERS | {"Content-Security-Policy": policy})
    return answer


def _as_sentence(error: Exception) -> Answer:
    if isinstance(error, HTTPException):
        code = error.code or 500
        sentence = _SENTENCES.get(code, str(error.description))
    elif isinstance(error, OSError):
        code = 400
        sentence = (
            f"The files could not be stored: {error.strerror}. Check their names, and the space "
            "on the disk."
        )
    else:
        code = 404 if request.method == "GET" else 400
        sentence = printable(str(error))
    if request.accept_mimetypes.best == "application/json":
        return {"fault": sentence}, code
    return render_template("fault.html", sentence=sentence), code
