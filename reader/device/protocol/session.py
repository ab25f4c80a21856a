"""One client's conversation: bytes in, replies out. It knows nothing of how they travel."""

import os
from collections.abc import Iterator

from reader.device.protocol import wire
from reader.device.protocol.commands import carry_out
from reader.device.protocol.desk import Desk
from reader.errors import ReaderError, log


class Session:
    def __init__(self, desk: Desk, *, checked: bool = False) -> None:
        self._desk = desk
        self._checked = checked
        self._lines = wire.Lines()
        self._latest: tuple[wire.Request, bytes] | None = None

    def feed(self, data: bytes) -> Iterator[bytes]:
        """A reply for each request that `data` completes, made only when it is taken."""
        for line in self._lines.feed(data):
            try:
                request = wire.read_request(line, checked=self._checked)
            except wire.RefusalError as refusal:
                yield wire.write_error(None, refusal.code, str(refusal))
                continue
            if request is None:
                continue
            # A client that missed the reply to `next` asks again, and must not turn twice.
            if self._latest is None or request.id is None or request != self._latest[0]:
                self._latest = request, self._answer(request)
            if self._desk.store and (notice := self._desk.store.take_notice()):
                log(notice)
            yield self._latest[1]

    def close(self) -> None:
        self._desk.close()

    def _answer(self, request: wire.Request) -> bytes:
        desk = self._desk
        try:
            fields, body, offset = carry_out(desk, request.command, request.fields())
        except ReaderError as error:
            code = error.code if isinstance(error, wire.RefusalError) else "failed"
            message = str(error).replace(f"{desk.folder}{os.sep}", "")
            return wire.write_error(request.id, code, message)
        except Exception as fault:  # one bad page must not take the device down
            import traceback

            traceback.print_exc()
            return wire.write_error(request.id, "internal", type(fault).__name__)
        if body is None:
            return wire.write_reply(request.id, fields)
        desk.body = body
        band = body[offset : offset + (desk.band or len(body))]
        return wire.write_reply(request.id, {**fields, "size": len(body)}, band)
