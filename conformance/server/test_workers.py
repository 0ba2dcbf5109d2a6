"""The life of Python workers, seen from a client of a server that these tests start."""

import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
from harness import WithServer, eventually
from pyspark.errors import PySparkException, PythonException
from pyspark.sql import SparkSession
from pyspark.sql.functions import pandas_udf, udf
from pyspark.sql.types import ArrayType, IntegerType


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def worker_of(spark):
    return spark.range(1).select(udf(lambda: os.getpid(), "int")()).first()[0]


class WorkersTest(WithServer):
    def fails(self, function, *words, kind="int"):
        with self.assertRaises(PythonException) as caught:
            self.spark.range(1).select(udf(function, kind)()).collect()
        for word in words:
            self.assertIn(word, str(caught.exception))
        return str(caught.exception)

    def test_a_worker_is_reused_within_its_session_and_ends_with_it(self):
        other = SparkSession.builder.remote(self.server.remote).create()
        own, others = worker_of(self.spark), worker_of(other)
        self.assertNotEqual(own, others)
        other.stop()
        eventually(lambda: not is_running(others))
        self.assertEqual(worker_of(self.spark), own)

    def test_an_exception_costs_no_worker(self):
        before = worker_of(self.spark)
        traceback = self.fails(lambda: 1 / 0, "in <lambda>", "ZeroDivisionError")
        self.assertNotIn("mullion_worker", traceback)
        self.fails(lambda: sys.exit(3), "SystemExit: 3")
        self.fails(lambda: input(), "EOFError")
        self.assertEqual(worker_of(self.spark), before)

    def test_a_refused_result_or_a_limit_ends_a_function(self):
        """WorkerPoolTest shows that its worker is kept, which depends on how soon it answers."""
        self.fails(lambda: [None], "not nullable", kind=ArrayType(IntegerType(), False))
        endless = self.spark.range(10**12, numPartitions=1)
        self.assertEqual(endless.mapInArrow(lambda rows: rows, "id long").first().id, 0)

    def test_a_death_fails_one_query(self):
        self.fails(lambda: os._exit(7), "PYTHON_WORKER_DIED", "exit code was 7")
        self.fails(lambda: os.kill(os.getpid(), signal.SIGKILL), "It was killed")
        idle = worker_of(self.spark)
        os.kill(idle, signal.SIGKILL)
        eventually(lambda: not Path(f"/proc/{idle}").exists())
        self.assertNotEqual(worker_of(self.spark), idle)

    def test_writing_to_standard_output_is_harmless(self):
        noisy = udf(lambda: os.write(1, b"\0\1\n") + os.system("echo child"), "int")
        self.assertEqual(self.spark.range(1).select(noisy()).first()[0], 3)

    def test_each_query_starts_with_the_functions_own_state(self):
        calls = []
        count = self.spark.range(1).select(udf(lambda: calls.append(1) or len(calls), "int")())
        self.assertEqual([count.first()[0] for _ in range(40)], [1] * 40)

    def test_a_function_that_yields_without_end_is_stopped_by_a_limit(self):
        def endless(batches):
            while True:
                yield pd.DataFrame({"pid": [os.getpid()]})

        pid = self.spark.range(1).mapInPandas(endless, "pid int").first().pid
        eventually(lambda: not is_running(pid))

    def test_an_interrupt_kills_the_workers_of_all_threads_and_their_children(self):
        marks = Path(self.enterContext(tempfile.TemporaryDirectory()))

        @pandas_udf("long")
        def stuck(ids):
            child = subprocess.Popen(["sleep", "600"])
            for pid in os.getpid(), child.pid:
                (marks / str(pid)).touch()
            child.wait()

        with ThreadPoolExecutor() as threads:
            query = threads.submit(self.spark.range(2, numPartitions=2).select(stuck("id")).collect)
            eventually(lambda: len(list(marks.iterdir())) == 4)
            self.spark.interruptAll()
            self.assertRaisesRegex(PySparkException, "CANCELED", query.result, 30)
        eventually(lambda: not any(is_running(mark.name) for mark in marks.iterdir()))

    def test_stopping_a_stream_kills_its_busy_sink(self):
        mark = self.folder / "sink"

        def stuck(rows, number):
            mark.write_text(str(os.getpid()))
            time.sleep(600)

        query = self.spark.readStream.format("rate").load().writeStream.foreachBatch(stuck).start()
        eventually(lambda: mark.exists() and mark.read_text())
        query.stop()
        self.assertIsNone(query.exception())
        eventually(lambda: not is_running(mark.read_text()))

    def test_the_wrong_python_is_refused(self):
        call = udf(lambda: 1, "int")()
        call._expr._function._python_ver = "3.1"
        query = self.spark.range(1).select(call)
        self.assertRaisesRegex(PythonException, "VERSION_MISMATCH.*3.1,", query.collect)
        self.spark.conf.set("spark.pyspark.python", str(self.folder / "no python"))
        self.addCleanup(self.spark.conf.unset, "spark.pyspark.python")
        self.fails(lambda: 1, "PYTHON_WORKER_NOT_STARTED", "no python", "PYSPARK_PYTHON")


class KilledServerTest(WithServer):
    def test_workers_do_not_outlive_a_killed_server(self):
        mark, server = self.folder / "last", self.server.process.pid

        def kill_server():
            mark.write_text(f"{os.getpid()} {sys.argv[1]}")
            os.kill(server, signal.SIGKILL)
            time.sleep(600)

        self.assertRaises(Exception, self.spark.range(1).select(udf(kill_server)()).collect)
        pid, home = mark.read_text().split(" ", 1)
        eventually(lambda: not is_running(pid))
        self.assertFalse(Path(home).exists())


if __name__ == "__main__":
    unittest.main()
