"""Start the app, and say where it is."""

import logging
import os
import secrets
import socket
import tempfile
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated, Any

from omegaconf import OmegaConf
from pydantic import Field
from waitress import create_server

from stylonet.app.gate import Gate
from stylonet.app.jobs import Jobs
from stylonet.app.server import UPLOAD_LIMIT, make_app
from stylonet.errors import InputError, not_a_choice, user_path
from stylonet.settings import CONF, Section, parse

_HOST = "127.0.0.1"


class App(Section):
    browser: bool
    port: Annotated[int, Field(ge=0, le=65535)]
    folder: str


def run(arguments: list[str]) -> None:
    """Hydra is left out, since it would make a run's folder wherever the app was started."""
    defaults = CONF / "app.yaml"
    if {"-h", "--help"} & set(arguments):
        print(f"stylonet app [SETTING=VALUE ...]\n\n{defaults.read_text('utf-8')}", end="")
        return
    values: Any = OmegaConf.to_container(OmegaConf.load(defaults))
    for argument in arguments:
        name, _, value = argument.partition("=")
        if name not in values:
            raise not_a_choice("setting", name, values)
        values[name] = value
    _serve(parse(App, values))


def _serve(asked: App) -> None:
    home = user_path(asked.folder).resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        listener = socket.create_server((_HOST, asked.port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        remedy = "Give another, or leave port out."
        raise InputError(f"port={asked.port} cannot be used: {cause}. {remedy}") from None
    jobs = Jobs()
    tempfile.tempdir = str(home)  # where an upload waits while it arrives
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    key = secrets.token_urlsafe(24)
    gate = Gate(make_app(home, jobs), key)
    server = create_server(gate, sockets=[listener], max_request_body_size=UPLOAD_LIMIT)
    address = f"http://{_HOST}:{listener.getsockname()[1]}/{key}/"
    print(f"stylonet is at {address}")
    print(f"It keeps your texts and results in {home}. Ctrl+C stops it.", flush=True)
    if asked.browser:  # opening one may not return until it is closed
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    try:
        with suppress(KeyboardInterrupt):
            server.run()
    finally:
        jobs.cancel_all()
