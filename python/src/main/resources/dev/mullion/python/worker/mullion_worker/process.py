"""What makes this process safe to run a user's code in."""

import contextlib
import fcntl
import os
import select
import shutil
import signal
import threading
from pathlib import Path

from .channel import Channel

PIPE_BYTES = 1 << 20


def take_pipes(home: Path) -> Channel:
    """Moves the engine's pipes out of the way of print() and input(), and ties our life to them."""
    incoming, outgoing = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    for pipe in incoming, outgoing:
        with contextlib.suppress(AttributeError, OSError):  # Only Linux can, and it may refuse.
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)

    def drop_pipes() -> None:
        # A forked child that kept them would hide our death from the engine.
        os.dup2(nothing, incoming)
        os.dup2(nothing, outgoing)

    os.register_at_fork(after_in_child=drop_pipes)
    os.setsid()  # A Ctrl-C in the server's terminal is not for us.
    threading.Thread(target=_await_hang_up, args=(incoming, home), daemon=True).start()
    return Channel(open(incoming, "rb"), open(outgoing, "wb"))


def _await_hang_up(pipe: int, home: Path) -> None:
    watch = select.poll()
    watch.register(pipe, select.POLLHUP)
    watch.poll()
    end(home)


def end(home: Path) -> None:
    """Ends this process and those that it has started. A killed engine cannot tidy up for us."""
    shutil.rmtree(home, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)
