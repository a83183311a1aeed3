"""The same web stack, commit and fan-out as Aethertable, with no rules and no pages."""

import asyncio
import json
import os
import socket
from collections import defaultdict
from itertools import count

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from aethertable.store.db.schema import entries, tables
from aethertable.store.db.upgrade import open_database
from aethertable.web.server import OPTIONS

database = open_database(os.environ["AETHERTABLE_DATABASE"])
listeners, seqs, ids = defaultdict(set), defaultdict(lambda: count(1)), count()


def commit(table, row):
    with database.writing() as connection:
        connection.execute(table.insert(), row)


def reply(**data):
    return Response(msgspec.json.encode(data), media_type="application/json")


async def open_table(request):
    table = str(next(ids))
    commit(tables, {column.name: table for column in tables.columns})
    return reply(table=table, token="none", invite="none")


async def join(request):
    return reply(token="none")


async def play(request):
    table, move = request.path_params["table"], msgspec.json.decode(await request.body())
    seq = next(seqs[table])
    text = msgspec.json.encode({"seq": seq, "entries": {seq: move}}).decode()
    await asyncio.to_thread(commit, entries, {"table_id": table, "seq": seq, "entry": text})
    for listener in list(listeners[table]):
        await listener.send_text(text)
    return reply(seq=seq, asked=[])


async def live(listener):
    await listener.accept()
    listeners[listener.path_params["table"]].add(listener)
    await listener.receive()
    listeners[listener.path_params["table"]].discard(listener)


ROUTES = [
    Route("/api/tables/{table}/moves", play, methods=["POST"]),
    Route("/api/tables", open_table, methods=["POST"]),
    Route("/api/tables/{table}/seats", join, methods=["POST"]),
    WebSocketRoute("/api/tables/{table}/live", live),
]

if __name__ == "__main__":
    listening = socket.create_server(("127.0.0.1", 0), backlog=2_048)
    print(json.dumps({"url": f"http://127.0.0.1:{listening.getsockname()[1]}"}), flush=True)
    uvicorn.Server(uvicorn.Config(Starlette(routes=ROUTES), **OPTIONS)).run([listening])
