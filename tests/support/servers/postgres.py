"""A throwaway PostgreSQL, reached only through a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support.programs import program


class Postgres:
    def __init__(self, durable=False):
        self._fsync = "on" if durable else "off"
        self._programs = Path(program("postgresql", "initdb")).resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="aethertable-pg-"))
        # initdb refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            "initdb",
            "--no-sync",
            "--auth=trust",
            "--username=tester",
            "--encoding=UTF8",
            "--no-locale",
        )
        self.start()

    def _run(self, name, *arguments):
        command = [self._programs / name, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, check=True, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-k {self.folder} -c listen_addresses='' -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self, encoding="UTF8"):
        name = f"t{uuid.uuid4().hex}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}'")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://tester@/{name}?host={self.folder}"

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)
