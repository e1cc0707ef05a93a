"""A loopback TCP relay in front of a database server, which a test can cut and mend."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url


class Relay:
    def __init__(self, url):
        self._target, self._port, self._writers = make_url(url), 0, set()

    @property
    def url(self):
        return self._target.set(host="127.0.0.1", port=self._port).render_as_string(False)

    async def __aenter__(self):
        self._open = True
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self._port = self._server.sockets[0].getsockname()[1]
        self._cut_at = None
        return self

    async def __aexit__(self, *error):
        self._server.close()
        self.cut()

    def cut(self):
        self._open = False
        for writer in self._writers:
            writer.transport.abort()

    def cut_after(self, words):
        """Pass on the next request that holds these bytes, and let no answer come back."""
        self._cut_at = words

    def mend(self):
        self._open = True

    async def _serve(self, reader, writer):
        if not self._open:
            writer.transport.abort()
            return
        self._writers.add(writer)
        target = self._target
        far_reader, far_writer = await asyncio.open_connection(target.host, target.port or 5432)
        await asyncio.gather(
            self._pump(reader, far_writer, outward=True), self._pump(far_reader, writer)
        )
        self._writers.remove(writer)

    async def _pump(self, reader, writer, outward=False):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(data)
                if outward and self._cut_at and self._cut_at in data:
                    self._cut_at = None
                    self.cut()
        writer.close()
