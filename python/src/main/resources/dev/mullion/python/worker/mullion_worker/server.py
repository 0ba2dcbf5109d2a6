"""Keeps the functions that the engine has defined, and runs them on its rows."""

import json
import sys
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path

from pyspark import TaskContext

from .channel import Channel, Tag
from .kinds import prepare
from .task import Chunk, Run, Task, stream_of


class Aborted(BaseException):
    """The query needs no more rows. This passes through the user's `except Exception`."""


class Input(Iterator[Chunk]):
    """Asks the engine for each chunk, so that neither side writes while the other is writing."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._asking = threading.Lock()
        self._ended = False

    def __next__(self) -> Chunk:
        with self._asking:
            if not self._ended:
                self._channel.send(Tag.MORE)
                tag, parts = self._channel.receive()
                if tag == Tag.ROWS:
                    return Chunk.read(*parts)
                self._ended = True
                if tag == Tag.ABORT:
                    raise Aborted
            raise StopIteration

    def close(self) -> None:
        with self._asking:
            self._ended = True


class Server:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._definitions: dict[int, list[bytes]] = {}
        self._runs: dict[int, Run] = {}

    def serve(self) -> None:
        while True:
            tag, (header, *parts) = self._channel.receive()
            slot, partition = map(int, header.split())
            if tag == Tag.DEFINE:
                self._definitions[slot] = parts
                self._runs.pop(slot, None)
                continue
            asked = Input(self._channel)
            chunks = iter([Chunk.read(*parts)]) if tag == Tag.CALL else asked
            failure = self._answer(slot, partition, chunks)
            asked.close()
            sys.stdout.flush()
            sys.stderr.flush()
            if failure is None:
                self._channel.send(Tag.DONE)
            else:
                self._channel.send(Tag.FAILED, failure.encode(errors="backslashreplace"))

    def _answer(self, slot: int, partition: int, chunks: Iterator[Chunk]) -> str | None:
        """Sends the results, and returns the traceback of what cut them short."""
        try:
            _enter_partition(partition)
            if slot not in self._runs:
                spec, command, schema = self._definitions[slot]
                self._runs[slot] = prepare(Task(json.loads(spec), command, schema))
                del self._definitions[slot]
            for batch in self._runs[slot](chunks):
                self._channel.send(Tag.ROWS, stream_of(batch))
        except Aborted:
            pass
        except BaseException as error:
            return _traceback(error)
        return None


def _enter_partition(partition: int) -> None:
    context = TaskContext._getOrCreate()
    context._partitionId = context._taskAttemptId = partition
    context._stageId = context._attemptNumber = 0
    context._cpus = 1
    context._localProperties = {}
    context._resources = {}


def _traceback(error: BaseException) -> str:
    """The traceback without the worker's own frames."""
    report = traceback.TracebackException.from_exception(error)
    here = Path(__file__).parent
    link: traceback.TracebackException | None = report
    while link is not None:
        link.stack[:] = [frame for frame in link.stack if Path(frame.filename).parent != here]
        link = link.__cause__ or link.__context__
    return "".join(report.format()).rstrip()
