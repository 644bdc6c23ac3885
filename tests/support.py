"""Small inputs and real processes for the tests."""

import ctypes
import io
import json
import os
import pty
import random
import re
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing, contextmanager, suppress

import httpx
import psycopg

COMMAND = [sys.executable, "-m", "wordindex"]
TWELVE_CARDS = "DR1O DR1H DR1F OP2O SG3O OG2H SP3F DG3H OR3F SR2H DP2F OG1F"


def run(*arguments, stdin=b"", **options):
    """Run the command in a process of its own. The result's output is text."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    result = subprocess.run([*COMMAND, *map(str, arguments)], input=data, capture_output=True, timeout=120, **options)
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert "Traceback" not in result.stderr, result.stderr
    return result


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], text=True, **pipes | options)


def is_postgres(location):
    return str(location).startswith("postgresql:")


def sql_client(location):
    """A plain connection, as another program would have. It commits each statement."""
    if is_postgres(location):
        return closing(psycopg.connect(location, autocommit=True))
    return closing(sqlite3.connect(location, isolation_level=None))


def on_terminal(*arguments, **environment):
    """All that the command sends to a terminal."""
    return program_on_terminal([*COMMAND, *arguments], **environment)[1]


def program_on_terminal(program, **environment):
    """Any program's exit status, and all that it sends to a terminal."""
    screen, terminal = pty.openpty()
    sent = b""
    with subprocess.Popen(
        program,
        stdout=terminal,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120"} | environment,
    ) as process:
        os.close(terminal)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(screen, 4096):
                sent += chunk
    os.close(screen)
    return process.returncode, sent.decode()


def as_file(words):
    return io.BytesIO("\n".join(words.split() if isinstance(words, str) else words).encode())


def zipped(**members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in members.items():
            writer.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # no time, which would vary test ids
    return archive.getvalue()


def make_lexicon(index, words, tiles="english", name="test"):
    index.import_lexicon(as_file(words), name, tiles, format="plain", replace=True, force=True)
    return index.lexicon(name)


def widest_lexicon(index, folder, words):
    """A lexicon with 63 tiles of 1 point, and their faces. Each word is given as its tiles' places in the alphabet."""
    faces = [chr(0x4E00 + place) for place in range(63)]
    tiles = "".join(f'"{face}" = {{count=3, points=1}}\n' for face in faces)
    (folder / "widest.toml").write_text(f"[tiles]\n{tiles}", "utf-8")
    written = ["".join(faces[place] for place in word) for word in words]
    return make_lexicon(index, written, folder / "widest.toml"), faces


def weighted_lexicon(index, weights, tiles="english"):
    records = (json.dumps({"word": word, "weight": weight}) for word, weight in weights.items())
    index.import_lexicon(as_file(records), "test", tiles, replace=True, force=True)
    return index.lexicon("test")


def random_words(count, seed=0, letters="aabcdeeefghiiklmnoprssttuy"):
    rng = random.Random(seed)
    return list(dict.fromkeys("".join(rng.choices(letters, k=rng.randint(2, 10))) for _ in range(count)))


def wait_until(condition, seconds=90):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "the condition never held"
        time.sleep(0.005)
    return result


def obey_permissions():
    """For `preexec_fn`: root ignores file permissions unless it gives up CAP_DAC_OVERRIDE."""
    if os.geteuid() == 0:
        drop_capability, dac_override = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, dac_override, 0, 0, 0) == 0


@contextmanager
def serving(*options, **environment):
    """A client of a real server on loopback."""
    with server_process(*options, env=os.environ | environment) as (_, client):
        yield client


@contextmanager
def server_process(*options, **process_options):
    with start("serve", "--port", 0, *options, **process_options) as process:
        try:
            announcement = process.stderr.readline()
            port = re.search(r":(\d+)/", announcement)
            assert port, announcement
            with httpx.Client(base_url=f"http://127.0.0.1:{port[1]}", timeout=60, trust_env=False) as client:
                wait_until(lambda: _answers(client) or process.poll() is not None)
                yield process, client
        finally:
            process.terminate()
            log = process.communicate()[1]
    assert not re.search("Traceback|panicked", log), log


def _answers(client):
    with suppress(httpx.TransportError):
        return client.get("/api/health")
