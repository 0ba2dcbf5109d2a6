"""Starts the `mullion serve` that a check runs against."""

import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from pyspark.sql import SparkSession

MULLION = os.environ.get("MULLION", Path(__file__).resolve().parents[2] / "bin" / "mullion")


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"It did not happen within {seconds} seconds.")
        time.sleep(0.05)


def with_java_options(options):
    return os.environ | {"JAVA_OPTS": f"{os.environ.get('JAVA_OPTS', '')} {options}"}


class Server:
    """A server on a free port of loopback, which works in `folder` and logs to a file there."""

    def __init__(self, folder, *options, java=""):
        self.log = folder / "log"
        command = [MULLION, "serve", "--port", "0", "--master", "local[2]", *options]
        with self.log.open("w") as out:
            self.process = subprocess.Popen(
                command, cwd=folder, stdout=out, stderr=out, env=with_java_options(java)
            )
        # The launcher may have to build first, which takes as long as it takes.
        while not (address := re.search(r"sc://\S+:(\d+)\n", self.log.read_text())):
            if self.process.poll() is not None:
                raise AssertionError(self.log.read_text())
            time.sleep(0.05)
        self.port = int(address[1])
        self.remote = address[0].strip()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()


class WithServer(unittest.TestCase):
    """The tests of a class share a server and one session."""

    @classmethod
    def start_server(cls):
        return Server(cls.folder)

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.server = cls.enterClassContext(cls.start_server())
        cls.spark = SparkSession.builder.remote(cls.server.remote).create()
        cls.spark.client.set_retry_policies([])
        cls.addClassCleanup(cls.spark.stop)
