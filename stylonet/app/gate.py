"""Let in only the user's own page. The texts may be evidence."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from werkzeug import Response

_ELSEWHERE = "stylonet answers only its own page, on this machine."
_NO_KEY = (
    "This address lacks the key, or has an old one. Open the address that stylonet app printed "
    "when it started. Your cases are kept."
)


@dataclass(frozen=True)
class Gate:
    """The key is the first part of every path. A cookie would also be sent to any other program
    that listens on this machine."""

    app: WSGIApplication
    key: str

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        refusal = self._refusal(request)
        answer = Response(refusal, 403, mimetype="text/plain") if refusal else self.app
        return answer(request, start)

    def _refusal(self, request: WSGIEnvironment) -> str | None:
        host = request.get("HTTP_HOST", "")
        # A site could point a name of its own at this machine, and then read the answers.
        if host.partition(":")[0] not in ("127.0.0.1", "localhost"):
            return _ELSEWHERE
        if request.get("HTTP_ORIGIN") not in (None, f"http://{host}"):
            return _ELSEWHERE
        given = shift_path_info(request) or ""
        return None if secrets.compare_digest(given.encode(), self.key.encode()) else _NO_KEY
