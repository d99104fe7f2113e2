"""A real `salvo serve` in a process of its own."""

import re
import signal
import subprocess
import sys

import httpx


class Server:
    def __init__(self, folder, *options, port=0):
        command = [sys.executable, "-m", "salvo", "serve", "--no-browser", "--data", folder]
        self.folder = folder
        self.process = subprocess.Popen(
            [*command, "--port", str(port), *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.link = self.process.stdout.readline().split()[-1]
        self.origin, self.port = re.match(r"(http://127\.0\.0\.1:(\d+))/", self.link).groups()
        self.client = httpx.Client(base_url=self.origin, trust_env=False, timeout=60)

    def get(self, path, **query):
        response = self.client.get(f"/api/{path}", params=query)
        assert response.is_success, response.text
        return response.json()

    def post(self, path, **body):
        response = self.client.post(f"/api/{path}", json=body)
        assert response.is_success, response.text
        return response.json()

    def refused(self, path, status=422, **body):
        response = self.client.post(f"/api/{path}", json=body)
        assert response.status_code == status, response.text
        return response.json()["error"]

    def upload(self, name, data):
        return self.client.post("/api/files", params={"name": name}, content=data).json()["files"]

    def stop(self):
        """Stop it as Ctrl-C does. It must have logged no fault."""
        self.client.close()
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        with self.process:
            self.process.wait(timeout=60)
            output, faults = self.process.stdout.read(), self.process.stderr.read()
        assert faults == ""
        return output
