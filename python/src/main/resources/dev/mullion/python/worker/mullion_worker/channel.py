"""Messages to and from the engine. Message.java says what each one means."""

import struct
import threading
from enum import IntEnum
from typing import Any, BinaryIO, NamedTuple


class Tag(IntEnum):
    DEFINE = 0
    CALL = 1
    START = 2
    ROWS = 3
    END = 4
    ABORT = 5
    MORE = 6
    DONE = 7
    FAILED = 8
    REFUSED = 9


class Message(NamedTuple):
    tag: Tag
    parts: list[bytes]


class Channel:
    """A message is its tag, the number of its parts, and each part after its length."""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        # A function may read its input on a thread of its own, while results are being sent.
        self._sending = threading.Lock()

    def receive(self) -> Message:
        tag, count = self._read(2)
        parts = [self._read(int.from_bytes(self._read(4), "big")) for _ in range(count)]
        return Message(Tag(tag), parts)

    def send(self, tag: Tag, *parts: Any) -> None:
        with self._sending:
            self._outgoing.write(bytes([tag, len(parts)]))
            for part in parts:
                self._outgoing.write(struct.pack(">i", len(part)))
                self._outgoing.write(part)
            self._outgoing.flush()

    def _read(self, length: int) -> bytes:
        data = self._incoming.read(length)
        if len(data) < length:
            raise EOFError("The engine has gone.")
        return data
