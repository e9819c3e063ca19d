"""A loopback proxy that delays every byte, and can drop its connections."""

import asyncio
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class SlowLine:
    def __init__(self, address, delay=0.15):
        self.target, self.delay = urlsplit(address), delay
        self.writers, self.down_until, self.bytes_received = set(), 0, 0

    def __enter__(self):
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        starting = asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.server = asyncio.run_coroutine_threadsafe(starting, self.loop).result()
        self.address = f"http://localhost:{self.server.sockets[0].getsockname()[1]}{self.target.path}"
        return self

    def __exit__(self, *_):
        async def close():
            self.server.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(close(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()

    def drop(self, seconds):
        """Whatever is on its way is lost, and no connection is taken for this long."""
        self.down_until = time.monotonic() + seconds
        self.loop.call_soon_threadsafe(lambda: [writer.transport.abort() for writer in list(self.writers)])

    def mend(self):
        self.down_until = 0

    async def _serve(self, reader, writer):
        ends = {writer}
        with suppress(OSError, asyncio.CancelledError):
            if time.monotonic() >= self.down_until:
                far_reader, far_writer = await asyncio.open_connection("localhost", self.target.port)
                ends.add(far_writer)
                self.writers |= ends
                await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer, True))
        self.writers -= ends
        for end in ends:
            end.transport.abort()

    async def _carry(self, reader, writer, counted=False):
        queue = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - time.monotonic())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering, data = asyncio.create_task(deliver()), True
        while data:
            data = b""
            with suppress(OSError):
                data = await reader.read(1 << 18)
            self.bytes_received += len(data) * counted
            queue.put_nowait((time.monotonic() + self.delay, data))
        await delivering
