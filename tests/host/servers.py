"""A PostgreSQL that wants TLS and a password, as hosted ones do, and a PgBouncer before it."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

# Neither program will run as root.
USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def program(name):
    debian = [*map(str, Path("/usr/lib/postgresql").glob("*/bin")), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]]))
    return found or pytest.skip(f"needs {name}")


def run(folder, name, *arguments, user=USER):
    subprocess.run([program(name), *arguments], cwd=folder, user=user, check=True)


def certify(folder, name, user=USER):
    """Write NAME.crt, self-signed for 127.0.0.1, and NAME.key."""
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 2"
    subject = "-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"
    files = "-out", f"{name}.crt", "-keyout", f"{name}.key"
    run(folder, "openssl", *request.split(), *subject, *files, user=user)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(folder, port, name, *arguments):
    with subprocess.Popen([program(name), *arguments], cwd=folder, user=USER) as server:
        try:
            ready = [program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port)]
            deadline = time.monotonic() + 60
            while subprocess.run(ready).returncode:
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            yield
        finally:
            server.terminate()


@contextmanager
def postgres_server():
    """Its folder and port. `ann` needs her password, hunter2, and `trusted` needs none."""
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        if USER:
            shutil.chown(folder, USER)
        for certificate in "server", "stranger":
            certify(folder, certificate)
        (folder / "password").write_text("hunter2")
        login = "--username=ann", "--pwfile=password"
        run(folder, "initdb", "data", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        (folder / "data" / "pg_hba.conf").write_text(
            "host all trusted 127.0.0.1/32 trust\nhost all ann 127.0.0.1/32 scram-sha-256\n"
        )
        options = ["-D", "data", "-h", "127.0.0.1", "--unix_socket_directories=", "--ssl=on"]
        options += f"--ssl_cert_file={folder}/server.crt", f"--ssl_key_file={folder}/server.key"
        with serving(folder, port, "postgres", "-p", str(port), *options):
            yield folder, port


@contextmanager
def pgbouncer(folder, postgres_port):
    """Its port. It pools by transaction, and every client shares two server connections."""
    port = free_port()
    (folder / "users.txt").write_text('"ann" "hunter2"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres_port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = scram-sha-256\nauth_file = users.txt\n"
        "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        "server_reset_query_always = 1\n"  # Whatever a client leaves in a session is lost.
        "client_tls_sslmode = require\nserver_tls_sslmode = require\n"
        "client_tls_cert_file = server.crt\nclient_tls_key_file = server.key\n"
    )
    with serving(folder, port, "pgbouncer", "pgbouncer.ini"):
        yield port
