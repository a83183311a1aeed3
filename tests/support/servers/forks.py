"""Servers that start at once, as forks of a process that has already imported everything."""

import multiprocessing
import os
import sys
from multiprocessing.reduction import DupFd

from aethertable.host.jobs import processes
from tests.support.servers.web import Process

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        __name__,
        "aethertable.cli.commands.serve",
        "aethertable.discord.render.lab",
        "alembic.command",
        "psycopg",
        "sqlalchemy.dialects.postgresql",
        "sqlalchemy.dialects.sqlite",
        "tests.support.servers.warm_up",
    ]
)


def fork_workers(monkeypatch):
    """Make the worker processes of a server or a bot in this process start as forks too."""
    monkeypatch.setattr(processes, "START_METHOD", _FORKS.get_start_method())


class _Descriptor:
    """A file descriptor that a fork can be given."""

    def __init__(self, number):
        self._number = number

    def __reduce__(self):
        return _detach, (DupFd(self._number),)


def _detach(duplicate):
    return duplicate.detach()


def _run(arguments, environment, output, errors):
    from aethertable.cli import main

    sys.stdout = os.fdopen(output, "w")
    os.dup2(errors, 2)
    os.environ.clear()
    os.environ.update(environment)
    main(arguments, prog_name="aethertable")


class _Command(_FORKS.Process):
    def wait(self, seconds=None):
        self.join(seconds)
        assert self.exitcode is not None, "The server did not stop."
        return self.exitcode


class Fork(Process):
    """A `Process` for tests that are not about how Python starts or exits."""

    def _launch(self, arguments, output):
        files = _Descriptor(output), _Descriptor(self._errors.fileno())
        command = _Command(target=_run, args=(arguments, self._environment, *files))
        command.start()
        return command
