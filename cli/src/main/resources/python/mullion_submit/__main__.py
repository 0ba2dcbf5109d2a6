"""Runs the script that the arguments name, as `python` would."""

import importlib.util
import os
import runpy
import shutil
import signal
import sys
import threading
import time
import traceback
from types import FrameType

from mullion_submit import launch

INTERRUPTED = 130


def end_with(parent: int) -> None:
    """Without its server, the client would go on retrying for ten minutes."""
    while os.getppid() == parent:
        time.sleep(1)
    shutil.rmtree(launch.FOLDER, ignore_errors=True)
    os._exit(1)


def interrupt(_signal: int, _frame: FrameType | None) -> None:
    # Ctrl-C also reaches the JVM, whose SIGTERM would cut the script's own clean-up short.
    signal.signal(signal.SIGTERM, lambda _signal, _frame: None)
    raise KeyboardInterrupt


def terminate(_signal: int, _frame: FrameType | None) -> None:
    """As by default, but after an earlier Ctrl-C that native code has kept from its handler."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTERM)


def report(error: BaseException, script: str) -> None:
    """Prints the traceback from the script's first frame on."""
    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename != script:
        frames = frames.tb_next
    if frames is None and not isinstance(error, SyntaxError):
        traceback.print_exception(error)
    else:
        sys.excepthook(type(error), error.with_traceback(frames), frames)


def prepare() -> None:
    from pyspark.util import is_remote_only

    # The package pyspark-client has none of the classes that the layer builds on.
    if is_remote_only():
        os.environ["SPARK_REMOTE"] = launch.address()
    else:
        from mullion_submit.install import install

        install()


def main() -> None:
    del sys.argv[0]
    script = sys.argv[0]
    # `python -m` has put the current folder here.
    if sys.path[0] == os.getcwd():
        del sys.path[0]
    threading.Thread(target=end_with, args=[os.getppid()], daemon=True).start()
    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, terminate)
    if importlib.util.find_spec("pyspark") is None:
        sys.exit(f"{sys.executable} has no PySpark. Install PySpark 4.1, or set PYSPARK_PYTHON.")
    try:
        prepare()
    except ImportError as missing:
        sys.exit(f"{sys.executable} lacks what PySpark's Connect client needs: {missing}")
    sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
    try:
        runpy.run_path(script, run_name="__main__")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        report(error, script)
        sys.exit(1)


main()
