"""A real browser, where there is one."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

_CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def chromium():
    if not _CHROMIUM:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=_CHROMIUM, args=[*_QUIET, "--disable-gpu"]
        )
        yield browser
        browser.close()
