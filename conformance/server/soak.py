"""Runs many PySpark clients against one server, and fails on a wrong answer or a leak.

Each client is a process. Half of them keep one session throughout. The others come and go: a new
process takes the place of each that has stopped its session, or was killed while it read a result.
"""

import argparse
import gc
import logging
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import time
import warnings
from collections import Counter
from multiprocessing.connection import wait
from pathlib import Path

import pyspark.sql.connect.session  # noqa: F401  (imported once here, inherited by each fork)
from activities import ACTIVITIES, Client, leave_things_behind, start_endless_stream
from harness import Server
from pyspark.sql import SparkSession
from usage import Usage

FORKS = multiprocessing.get_context("fork")
IDLE_SECONDS = 120
# For anything that takes a moment on a quiet machine.
PATIENCE_SECONDS = 100
# Code that runs for the first time, and the ids of the sessions that have ended.
HEAP_ALLOWANCE = 8 << 20
# An open session remembers its latest steps, operations and streaming queries.
SESSION_ALLOWANCE = 2 << 20


class Trial:
    """The parent never calls the server itself, since gRPC does not survive a fork."""

    def __init__(self, server, folder, options):
        self.server, self.folder, self.options = server, folder, options
        self.seeds = random.Random(options.seed)
        self.diary = folder / "diary"
        self.resting = FORKS.Semaphore(0)
        self.dismissed = FORKS.Event()
        self.problems = []

    def fork(self, work, *arguments):
        process = FORKS.Process(target=work, args=arguments, daemon=True)
        process.start()
        return process

    def note(self, *words):
        with self.diary.open("a") as diary:
            print(*words, file=diary)

    def notes(self):
        return [line.split() for line in self.diary.read_text().splitlines()]

    def connect(self, seed):
        spark = SparkSession.builder.remote(self.server.remote).create()
        self.note("session")
        return Client(spark, random.Random(seed), self.folder)

    def do(self, client, activity):
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            activity(Client(client.spark, client.random, Path(scratch)))
        self.note(activity.__name__)

    def do_any(self, client):
        time.sleep(client.random.uniform(0, 2 * self.options.pause))
        self.do(client, client.random.choices(list(ACTIVITIES), ACTIVITIES.values())[0])

    def do_each(self):
        client = self.connect(0)
        for activity in ACTIVITIES:
            self.do(client, activity)
        start_endless_stream(client)
        leave_things_behind(client).close()
        client.spark.stop()

    def stay(self, seed, end):
        client = self.connect(seed)
        try:
            while time.monotonic() < end:
                self.do_any(client)
            gc.collect()  # Only then has the client let go of all its checkpoints.
        finally:
            self.resting.release()
        while not self.dismissed.wait(10):
            client.spark.conf.get("spark.app.name")
        client.spark.stop()

    def visit(self, seed, end):
        client = self.connect(seed)
        for _ in range(client.random.randrange(12)):
            if time.monotonic() < end:
                self.do_any(client)
        rows = leave_things_behind(client)
        if client.random.random() < 0.3:
            self.note("vanished", client.spark.session_id, time.monotonic())
            os.kill(os.getpid(), signal.SIGKILL)
        start_endless_stream(client)
        rows.close()
        client.spark.stop()

    def release_vanished(self):
        """Spares the wait for the last of them. The server has to end all the earlier ones."""
        for kind, *details in self.notes():
            if kind == "vanished" and time.monotonic() - float(details[1]) < IDLE_SECONDS:
                url = f"{self.server.remote}/;session_id={details[0]}"
                SparkSession.builder.remote(url).create().stop()

    def finish(self, process, *fine):
        process.join(PATIENCE_SECONDS)
        if process.exitcode not in (0, *fine):
            self.problems.append(f"A client has ended with {process.exitcode}, or hangs.")

    def keep_visiting(self, count, end):
        visitors = []
        while time.monotonic() < end and not self.problems:
            while len(visitors) < count:
                visitors.append(self.fork(self.visit, self.seeds.random(), end))
            gone = wait([each.sentinel for each in visitors], 1)
            for visitor in [each for each in visitors if each.sentinel in gone]:
                self.finish(visitor, -signal.SIGKILL)
                visitors.remove(visitor)
        for visitor in visitors:
            self.finish(visitor, -signal.SIGKILL)

    def usage(self):
        return Usage.of(self.server.process.pid, self.folder / "tmp")

    def compare(self, label, growth):
        """Things end in the background, so only what stays counts."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (grown := growth(usage := self.usage())) and time.monotonic() < deadline:
            time.sleep(1)
        print(f"{label}: {usage}", *grown, sep="\n", flush=True)
        if grown:
            self.problems.append(f"{label}, the server holds too much.")

    def run(self):
        self.finish(self.fork(self.do_each))
        before = self.usage()
        print(f"Before: {before}", flush=True)
        end = time.monotonic() + self.options.seconds
        count = self.options.clients // 2
        staying = [self.fork(self.stay, self.seeds.random(), end) for _ in range(count)]
        self.keep_visiting(self.options.clients - count, end)
        if self.problems or not all(
            self.resting.acquire(timeout=PATIENCE_SECONDS) for _ in staying
        ):
            return self.problems or ["A client hangs."]
        self.finish(self.fork(self.release_vanished))
        allowance = HEAP_ALLOWANCE + count * SESSION_ALLOWANCE
        self.compare(
            f"With {count} sessions open",
            lambda now: now.growth_since(before, ["threads"], allowance)
            + [f"Still open: {name}" for name in now.things["open files"] if "(deleted)" in name],
        )
        self.dismissed.set()
        for client in staying:
            self.finish(client)
        self.compare("After", lambda now: now.growth_since(before, now.things, HEAP_ALLOWANCE))
        print(dict(Counter(note[0] for note in self.notes())))
        return self.problems


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--pause", type=float, default=0.5, help="mean seconds between activities")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable()  # The client logs each expected error at length.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tmp").mkdir()
        java = f"-Xmx2g -Djava.io.tmpdir={folder / 'tmp'}"
        flags = ["--idle-timeout", f"{IDLE_SECONDS} s", "--conf", "mullion.memory.limit=32m"]
        with Server(folder, *flags, java=java) as server:
            problems = Trial(server, folder, options).run()
            for client in FORKS.active_children():
                client.kill()
        log = server.log.read_text()
    if "\tat " in log:
        problems.append(f"The server has logged a stack trace:\n{log}")
    print(*problems or ["No wrong answer and no leak."], sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
