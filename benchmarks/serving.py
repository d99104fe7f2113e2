"""A `salvo serve` to time, a lean client for it, and a browser."""

import http.client
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import quote

from benchmarks.common import SALVO

IDLE_SECONDS = 2  # The server hangs up on a connection that is idle for much longer.


class Client:
    """One kept-alive connection. It does little, as it shares the machine with the server."""

    def __init__(self, port):
        self.port = port
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self._used = 0.0

    def send(self, path, body=None, method=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        method = method or ("GET" if body is None else "POST")
        headers = {"Content-Type": "application/json"}
        if time.monotonic() - self._used > IDLE_SECONDS:
            self._connection.close()
        self._connection.request(method, f"/api/{quote(path, '/?=&')}", data, headers)
        response = self._connection.getresponse()
        answer, self._used = response.read(), time.monotonic()
        assert response.status < 300, answer
        return answer

    def __call__(self, path, body=None, method=None):
        return json.loads(self.send(path, body, method))

    def new_game(self, scenario, **options):
        return self("games", {"scenario": scenario, "seed": 1, **options})["game"]


@contextmanager
def serving(folder):
    """Start a server, and give its port."""
    command = [*SALVO, "serve", "--no-browser", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(server.stdout.readline().rpartition(":")[2].strip("/\n"))
        finally:
            server.terminate()


@contextmanager
def browsing():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("SALVO_BROWSER") or shutil.which("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser.new_page(viewport={"width": 1280, "height": 860})
