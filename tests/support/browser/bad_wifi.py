"""A proxy on loopback that delays, cuts and loses what passes through it."""

import asyncio
import threading
from collections import Counter
from contextlib import suppress
from random import Random


class BadWifi:
    """A test sets these attributes to choose the harm.

    `delay` holds each reply back by so many seconds. `loses` is the share of replies to POSTs that
    are dropped. `down` refuses connections. `blocks` drops any request that holds one of its texts.
    """

    def __init__(self, port):
        self._port, self._open = port, set()
        self.reset()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def reset(self):
        """Do no harm, and forget what was done."""
        self.delay, self.loses, self.down, self.blocks = 0.0, 0.0, False, ()
        self.tally, self._chance = Counter(), Random(0)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def cut(self):
        """End every connection, and take no more until `down` is cleared."""
        self.down = True
        self.tally["cuts"] += 1
        self._run(self._cut())

    async def _cut(self):
        for task in self._open:
            task.cancel()
        await asyncio.gather(*self._open, return_exceptions=True)

    async def _carry(self, from_phone, to_phone):
        self._open.add(asyncio.current_task())
        ends, pumps, losing = [to_phone], [], asyncio.Event()
        try:
            with suppress(OSError, asyncio.CancelledError):
                if not self.down:
                    from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
                    ends.append(to_server)
                    pumps.append(asyncio.create_task(self._ask(from_phone, to_server, losing)))
                    pumps.append(asyncio.create_task(self._reply(from_server, to_phone, losing)))
                    await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for pump in pumps:
                pump.cancel()
            for end in ends:
                end.close()
            self._open.discard(asyncio.current_task())

    async def _ask(self, phone, server, losing):
        with suppress(OSError):
            while data := await phone.read(65_536):
                if any(words in data for words in self.blocks):
                    self.tally["blocked"] += 1
                    return
                if data.startswith(b"POST") and self._chance.random() < self.loses:
                    losing.set()
                server.write(data)

    async def _reply(self, server, phone, losing):
        with suppress(OSError):
            while data := await server.read(65_536):
                if losing.is_set():
                    self.tally["replies lost"] += 1
                    return
                await asyncio.sleep(self.delay)
                phone.write(data)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        self._loop.call_soon_threadsafe(self._server.close)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
