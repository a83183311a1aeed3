"""The server as it is set up on Windows, whose event loop every system has."""

import socket
import struct
from contextlib import ExitStack

import pytest

from aethertable.web import server
from tests.support.programs import eventually
from tests.support.servers.web import in_thread

HEALTH = b"GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"


@pytest.fixture
def site(sqlite, monkeypatch):
    monkeypatch.setattr(server, "ON_WINDOWS", True)
    monkeypatch.setattr(server, "MOST_ON_WINDOWS", 5)
    with in_thread(sqlite) as client:
        yield client


def connection_to(site):
    return socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])), timeout=30)


def is_served(connection):
    try:
        connection.sendall(HEALTH)
        return connection.recv(1_000).startswith(b"HTTP/1.1 200")
    except ConnectionError:
        return False


def serves_a_newcomer(site):
    with connection_to(site) as connection:
        return is_served(connection)


def test_clients_that_reset_as_they_connect_do_not_stop_it(site):
    for _ in range(50):
        with connection_to(site) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    eventually(lambda: serves_a_newcomer(site))


def test_past_what_its_loop_can_watch_it_hangs_up_and_serves_the_rest(site):
    with ExitStack() as stack:
        held = [stack.enter_context(connection_to(site)) for _ in range(7)]
        assert [is_served(each) for each in held] == [True] * 5 + [False] * 2
    eventually(lambda: serves_a_newcomer(site))
