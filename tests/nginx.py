"""A real nginx on loopback, with the configuration that docs/deploying.md gives."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from support import wait_until

PAGE = (Path(__file__).parent.parent / "docs" / "deploying.md").read_text("utf-8")
NAME = "words.example.org"
_MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
    include wordindex.conf;
}
"""
_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -keyout privkey.pem "
    f"-out fullchain.pem -subj /CN={NAME} -addext subjectAltName=IP:127.0.0.1"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def in_front_of(first_port, second_port, folder):
    """A client of nginx. Only the page's addresses and folders are changed."""
    port, settings = free_port(), re.search("(?s)```nginx(.*?)```", PAGE)[1]
    for documented, here in {
        "10.0.0.11:8000": f"127.0.0.1:{first_port}",
        "10.0.0.12:8000": f"127.0.0.1:{second_port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        f"/etc/letsencrypt/live/{NAME}": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert documented in settings
        settings = settings.replace(documented, here)
    assert set(re.findall(r"(?m)^ *(?:server|listen) +([\w.]+)", settings)) == {"127.0.0.1"}
    subprocess.run(_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    trusting = ssl.create_default_context(cafile=folder / "fullchain.pem")
    return running(settings, folder, base_url=f"https://127.0.0.1:{port}", headers={"Host": NAME}, verify=trusting)


@contextmanager
def running(settings, folder, **client_options):
    """A client of nginx with these settings."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        pytest.skip("nginx tests: install nginx to include them")
    (folder / "wordindex.conf").write_text(settings)
    (folder / "nginx.conf").write_text(_MAIN)
    with (
        subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process,
        httpx.Client(timeout=60, trust_env=False, **client_options) as client,
    ):
        try:
            wait_until(lambda: process.poll() is not None or _answers(client))
            assert process.poll() is None, (folder / "error.log").read_text()
            yield client
        finally:
            process.terminate()


def _answers(client):
    with suppress(httpx.ConnectError):
        return client.get("/api/health")
