import sys

import pytest
from helpers import corpus, write_folders

import stylonet
from stylonet.cli.main import main


def _command(*arguments):
    """Run a command in this process. Returns its error message or status, and 0 on success."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "argv", ["stylonet", *map(str, arguments)])
        main()
    return stop.value.code or 0


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return _command


@pytest.fixture(scope="session")
def letters(tmp_path_factory):
    return write_folders(tmp_path_factory.mktemp("letters"), corpus().documents)


@pytest.fixture(scope="session")
def model():
    return stylonet.fit(corpus())


@pytest.fixture(scope="session")
def federalist():
    return stylonet.read_corpus()


@pytest.fixture(scope="session")
def federalist_run(tmp_path_factory):
    """The folder of the default run."""
    folder = tmp_path_factory.mktemp("federalist")
    assert _command("train", f"hydra.run.dir={folder}") == 0
    return folder


@pytest.fixture(scope="session")
def federalist_model(federalist_run):
    return stylonet.load(federalist_run)
