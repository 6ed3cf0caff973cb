"""The real `companion serve`, in a process of its own."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import urlsplit

COMPANION = (sys.executable, "-m", "companion")


class Served:
    """Use it in a `with`. It fails the test if the server logged a traceback."""

    def __init__(self, data, *options, command=(*COMPANION, "serve"), **popen):
        self.data = Path(data)
        self._errors = TemporaryFile("w+")  # noqa: SIM115 - closed on exit
        self.process = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", "0", "--data", data, *options],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            **popen,
        )
        printed = {}
        for line in self.process.stdout:
            label, _, link = line.partition(":")
            printed[label] = link.strip()
            if label == "Host":
                break
        assert "Host" in printed, self.errors()
        self.url, self.join_url, self.host_url = (
            printed["Table"].rstrip("/"),
            printed["Players"],
            printed["Host"],
        )
        self.port = urlsplit(self.url).port

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self.process.stdout.close()
        errors = self.errors()
        self._errors.close()
        assert "Traceback" not in errors, errors


def eventually(condition, seconds=60):
    """Wait for something true and return it. The limit only stops a hang."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
