"""Texts cannot steer a terminal, while pipes get them exactly."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from support.data import TEXTS, as_csv

CODES = "\x1b]0;renamed\x07\x1b[2J\x9b31m\u202e"


@pytest.fixture
def command(tmp_path):
    (file := tmp_path / "notes.csv").write_bytes(as_csv([["text"], *([t + CODES] for t in TEXTS)]).encode())
    return [sys.executable, "-m", "crosstopic", "cluster", file, "--method", "fast", "--format"]


@pytest.mark.parametrize("format", ["csv", "json", "csv -o /dev/stdout"])
def test_a_terminal_gets_no_escape_code(command, format):
    screen, terminal = pytest.importorskip("pty").openpty()
    shown = b""
    with subprocess.Popen([*command, *format.split()], stdout=terminal), suppress(OSError):
        os.close(terminal)
        while part := os.read(screen, 4096):  # Linux ends with an error, and macOS with nothing
            shown += part
    os.close(screen)
    assert all(text in shown.decode() for text in TEXTS)
    assert set(shown.decode()).isdisjoint("\x1b\x07\x9b\u202e")


def test_a_pipe_gets_the_texts_exactly(command):
    assert subprocess.check_output([*command, "csv"]).decode().count(CODES) == len(TEXTS)
