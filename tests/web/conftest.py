"""Servers, and pages in real Chromium that fail a test on any error or foreign request."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("table") / "data folder")
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("SALVO_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("there is no Chromium on PATH, and SALVO_BROWSER doesn't name one")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(params=[390, 1280])
def width(request):
    return request.param


@pytest.fixture
def visit(browser, server):
    """Open an address on a device of its own."""
    faults, devices = [], []

    def open_page(address="", width=1280, at=server, **options):
        devices.append(browser.new_context(viewport={"width": width, "height": 844}, **options))
        page = devices[-1].new_page()
        page.faults = faults
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        own = (f"{at.origin}/", f"blob:{at.origin}/")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(at.link + address)
        return page

    yield open_page
    seen = list(faults)
    for device in devices:
        device.close()
    assert seen == []
