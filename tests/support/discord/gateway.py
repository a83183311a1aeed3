"""The stand-in's socket, on which the bot logs in and receives interactions."""

import json
import zlib
from itertools import count

from aiohttp import web

from tests.support.discord.objects import APPLICATION, user

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, HEARD = 0, 1, 2, 6, 7, 10, 11


class Gateway:
    def __init__(self, token):
        self.token, self.logins_left, self.identified, self.resumed = token, 1_000, [], 0
        self.socket, self.is_blocked = None, False
        self._numbers = count(1)

    async def connect(self, request):
        if self.is_blocked:
            raise web.HTTPForbidden
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.socket, self._packer = socket, zlib.compressobj()
        await self.send(HELLO, {"heartbeat_interval": 41_250})
        async for frame in socket:
            said = json.loads(frame.data)
            if said["op"] == HEARTBEAT:
                await self.send(HEARD)
            elif said["op"] == RESUME:
                await self.dispatch("RESUMED", {})
                self.resumed += 1
            elif said["op"] == IDENTIFY and said["d"]["token"] != self.token:
                await socket.close(code=4004, message=b"Authentication failed.")
            elif said["op"] == IDENTIFY:
                await self._log_in(said["d"], f"ws://{request.host}{request.path}")
        return socket

    async def _log_in(self, identity, address):
        self.logins_left -= 1
        self.identified.append(identity)
        ready = {
            "v": 10,
            "session_id": "session",
            "resume_gateway_url": address,
            "user": user(APPLICATION, "bot") | {"mfa_enabled": False, "flags": 0},
            "guilds": [],
            "application": {"id": APPLICATION, "flags": 0},
        }
        await self.dispatch("READY", ready)

    async def dispatch(self, name, data):
        await self.send(DISPATCH, data, t=name, s=next(self._numbers))

    async def send(self, op, data=None, **more):
        frame = self._packer.compress(json.dumps({"op": op, "d": data, **more}).encode())
        await self.socket.send_bytes(frame + self._packer.flush(zlib.Z_SYNC_FLUSH))
