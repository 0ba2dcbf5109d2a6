"""What the JVM that started this process hands over, in a folder that only their user can read."""

import json
import os
import sys
import time
from functools import cache
from pathlib import Path

FOLDER = Path(os.environ["MULLION_SUBMIT_FOLDER"])
FILES = FOLDER / "files"


@cache
def settings() -> dict[str, str]:
    """The settings from the command line and its properties file."""
    values: dict[str, str] = json.loads((FOLDER / "settings.json").read_bytes())
    return values


def address() -> str:
    """Waits for the server, which starts while Python does."""
    file = FOLDER / "address"
    while not file.exists():
        time.sleep(0.005)
    return file.read_text()


def notice(text: str) -> None:
    print(f"Note: {text}", file=sys.stderr)
