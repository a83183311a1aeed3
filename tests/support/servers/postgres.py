"""A throwaway PostgreSQL, reached only through a socket in its own folder."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tests.support.programs import program
from tests.support.quick import skip_if_quick


class Postgres:
    def __init__(self, durable=False):
        skip_if_quick()
        # Autovacuum would visit every database that a finished test has left behind.
        self._settings = "" if durable else "-c fsync=off -c autovacuum=off"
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
        options = f"-k {self.folder} -c listen_addresses='' {self._settings}"
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self, encoding="UTF8"):
        """Create an empty database, and return its URL."""
        return self._create(f"TEMPLATE template0 ENCODING '{encoding}'")

    def copy_of(self, url):
        """Copy a database that nobody is connected to, and return the copy's URL."""
        return self._create(f"TEMPLATE {conninfo_to_dict(url)['dbname']}")

    def drop(self, url):
        """Delete a database. That is quick only until its files have reached the disk."""
        self._execute(f"DROP DATABASE {conninfo_to_dict(url)['dbname']} WITH (FORCE)")

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _create(self, options):
        name = f"t{uuid.uuid4().hex}"
        self._execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://tester@/{name}?host={self.folder}"

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)
