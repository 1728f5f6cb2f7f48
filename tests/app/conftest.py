import re
import subprocess
import sys

import pytest
from browsing import chromium
from playwright.sync_api import expect

_PATIENCE = 180_000  # milliseconds, for a machine that runs other tests meanwhile
_START = "from stylonet.cli.main import main; main()"


class App:
    """`stylonet app`, started in an empty folder."""

    def __init__(self, root):
        self.home = root / "cases"
        self.elsewhere = root / "elsewhere"
        self.elsewhere.mkdir()

    def start(self):
        command = [sys.executable, "-c", _START, "app", "browser=false", f"folder={self.home}"]
        self.process = subprocess.Popen(
            command, cwd=self.elsewhere, stdout=subprocess.PIPE, text=True
        )
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]

    def stop(self):
        self.process.terminate()
        self.process.stdout.close()
        assert self.process.wait() == 0

    def folder(self, page):
        """Of the case that the page shows."""
        return self.home / re.search("/cases/([^/]+)", page.url)[1]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    app = App(tmp_path_factory.mktemp("app"))
    app.start()
    yield app
    app.stop()
    assert list(app.elsewhere.iterdir()) == []


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(app, browser):
    """At the app's address. It must raise no error or dialog, and ask nothing of anyone else."""
    expect.set_options(timeout=_PATIENCE)
    page, faults, requests = browser.new_page(), [], []
    page.set_default_timeout(_PATIENCE)
    page.on("pageerror", lambda fault: faults.append(fault))
    page.on("dialog", lambda d: d.accept() if d.type == "beforeunload" else faults.append(d))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(app.address)
    yield page
    page.close()
    assert faults == []
    assert [url for url in requests if not url.startswith("http://127.0.0.1:")] == []
