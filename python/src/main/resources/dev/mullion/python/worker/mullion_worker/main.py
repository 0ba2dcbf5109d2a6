"""Serves the engine until it hangs up."""

import contextlib
import gc
import sys
from pathlib import Path

from . import process
from .channel import Channel, Tag


def main(home: str, uploads: str) -> None:
    channel = process.take_pipes(Path(home))
    with contextlib.suppress(EOFError, BrokenPipeError):
        _serve(channel, Path(uploads))
    process.end(Path(home))


def _serve(channel: Channel, uploads: Path) -> None:
    try:
        from .server import Server
        from .uploads import install

        install(uploads)
    except Exception as error:
        reason = f"{sys.executable} cannot be set up: {type(error).__name__}: {error}"
        channel.send(Tag.REFUSED, reason.encode(errors="backslashreplace"))
        return
    channel.send(Tag.DONE, b"%d.%d" % sys.version_info[:2])
    gc.freeze()  # The libraries' objects never die, and each full collection would visit them.
    Server(channel).serve()
