"""A phone-sized page in the system's Chromium.

with phone(url) as page:
    page.get_by_role("button", name="Jugar contra el computador").click()
    keyboard(page).get_by_role("button").first.click()
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import ROOT

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_TIMEOUT_MS = 20_000
_PHONE = {"viewport": {"width": 390, "height": 720}, "locale": "es-CL"}


@contextmanager
def chromium():
    """The browser. Skips the test where there is none."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        pytest.skip("no Chromium on PATH, so the browser tests did not run")
    expect.set_options(timeout=_TIMEOUT_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as it:
        yield it


@contextmanager
def visit(browser, url, path="", **options):
    """A page at `url`. Leaving fails on any script error, policy violation or outside request."""
    faults = []
    with browser.new_context(**_PHONE | options) as context:
        page = context.new_page()
        page.set_default_timeout(_TIMEOUT_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request))
        page.goto(url + path)
        yield page
    assert not faults


@contextmanager
def phone(url, **options):
    with chromium() as browser, visit(browser, url, **options) as page:
        yield page


def messages(page):
    return page.get_by_role("log").get_by_role("article")


def keyboard(page):
    """The newest inline keyboard."""
    return messages(page).get_by_role("group").last


def send(page, text):
    page.get_by_role("textbox").fill(text)
    page.get_by_role("textbox").press("Enter")


@contextmanager
def sandbox(folder):
    """The URL of a real `dudo sandbox` that keeps its files in `folder`."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DUDO_", "TELEGRAM_"))}
    env = inherited | {"DUDO_DB": str(Path(folder) / "dudo.db"), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "telegram_bot", "sandbox", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as it:
        try:
            yield re.search(r"http://127\S+", it.stdout.readline())[0]
        finally:
            it.terminate()
    assert it.returncode == 0
