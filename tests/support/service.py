"""The real service in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import httpx


@contextmanager
def running_service(*flags, before="", **environment):
    """Gives a client, whose `process` is the service's and whose `log()` is all that it has printed since.

    `before` is Python that runs first, in the service's process and in its worker's.
    """
    inherited = {name: value for name, value in os.environ.items() if name != "CROSSTOPIC_API_KEY"}
    with TemporaryFile("w+") as errors, TemporaryDirectory() as folder:
        script = Path(folder, "start.py")
        script.write_text(f"{before}\nfrom crosstopic.cli import main\nif __name__ == '__main__':\n    main()")
        command = [sys.executable, script, "api", "--port", "0", *map(str, flags)]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, text=True, env=inherited | environment
        )

        def log():
            """Ends the service."""
            process.terminate()
            printed = process.stdout.read()
            errors.seek(0)
            return printed + errors.read()

        try:
            address = re.search(r"http://127\.0\.0\.1:\d+$", process.stdout.readline())
            assert address, log()
            with httpx.Client(base_url=address[0], timeout=60, trust_env=False) as client:
                client.process, client.log = process, log
                yield client
        finally:
            process.terminate()
            process.wait()
            process.stdout.close()


def refusal(response):
    """The status and the message, if the error has Carrot2's shape."""
    error = response.json()
    assert list(error) == ["type", "message", "exception", "stacktrace"]
    assert error["type"] == ("BAD_REQUEST" if response.status_code < 500 else "UNHANDLED_ERROR")
    assert all(isinstance(value, str) for value in error.values())
    return response.status_code, error["message"]
