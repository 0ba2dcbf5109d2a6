"""Runs bin/mullion submit as a user does."""

import os
import signal
import subprocess
import tempfile
import textwrap
import time
import unittest
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SUBMIT = [str(HERE.parents[1] / "bin" / "mullion"), "submit"]
START = """\
import sys
from pyspark.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
sc = spark.sparkContext
"""
WAITS = """
import os, time
try:
    print(os.getpid(), os.environ["MULLION_SUBMIT_FOLDER"])
    spark.range(10**15).selectExpr("max(hash(id))").collect()
finally:
    time.sleep(0.5)
    print("cleaned up", spark.range(3).count())
"""


class SubmitTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def job(self, code, start=START):
        (self.folder / "job.py").write_text(start + textwrap.dedent(code), encoding="utf-8")
        return "job.py"

    def start(self, *arguments):
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            SUBMIT + list(arguments),
            cwd=self.folder,
            env=os.environ | {"TZ": "UTC"},
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            start_new_session=True,
            # A shell has its background jobs ignore Ctrl-C, and their children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def submit(self, *arguments, given="", code=0):
        process = self.start(*arguments)
        out, err = process.communicate(given, timeout=180)
        self.assertEqual(process.returncode, code, err)
        return out, err

    def test_classic_scripts_print_what_they_do_on_spark(self):
        scripts = sorted((HERE / "scripts").glob("*.py"))
        self.assertTrue(scripts)
        self.maxDiff = None
        for script in scripts:
            with self.subTest(script.name):
                out, _ = self.submit(str(script))
                self.assertEqual(out, script.with_suffix(".out").read_text(encoding="utf-8"))

    def test_arguments_streams_and_exit_code_pass_through(self):
        job = self.job("print(sys.argv, __name__, input()); sys.exit(7)")
        out, _ = self.submit(job, "--name", "a b", "$HOME", "窗", given="typed\n", code=7)
        self.assertEqual(out, "['job.py', '--name', 'a b', '$HOME', '窗'] __main__ typed\n")

    def test_an_exception_gives_the_scripts_own_traceback(self):
        _, err = self.submit(self.job("1 / 0", start=""), code=1)
        self.assertIn('File "job.py", line 1', err)
        self.assertIn("ZeroDivisionError", err)
        self.assertNotIn("runpy", err)

    def test_flags_reach_the_script_and_its_workers(self):
        (self.folder / "lib").mkdir()
        (self.folder / "lib" / "rates.py").write_text("def taxed(n): return n * 2")
        with zipfile.ZipFile(self.folder / "lib" / "more.zip", "w") as archive:
            archive.writestr("fees/__init__.py", "def charged(n): return n + 1")
        (self.folder / "lookup.txt").write_text("found")
        code = """
            import fees, rates
            from pyspark import SparkConf, SparkFiles
            from pyspark.sql import SparkSession, functions as F
            print(SparkConf().get("spark.shop.region"))
            spark = SparkSession.builder.master("local").getOrCreate()
            sc = spark.sparkContext
            print(sc.appName, sc.master, spark.conf.get("mullion.memory.limit"))
            print(sc.range(3).map(rates.taxed).map(fees.charged).collect())
            read = F.udf(lambda _: open(SparkFiles.get("table")).read())
            print(spark.range(1).select(read("id")).first()[0])
        """
        flags = "--name nightly --master local[2] --conf spark.shop.region=south --driver-memory 1g"
        flags += " --py-files lib/rates.py,lib/more.zip --files lookup.txt#table"
        out, err = self.submit(*flags.split(), self.job(code, start=""))
        # The budget is 40% of the heap.
        self.assertRegex(out, r"^south\nnightly local\[2] [34]\d\dm\n\[1, 3, 5]\nfound\n$")
        self.assertIn("Note: The master is local[2]", err)

    def test_what_is_left_out_is_refused_by_name(self):
        code = """
            from pyspark.sql import functions as F
            seen = sc.accumulator(0)
            for action in [
                lambda: sc.sequenceFile("in"),
                lambda: sc._jvm.java,
                lambda: sc.range(1).barrier(),
                lambda: spark.range(1).select(F.udf(lambda n: seen.add(1))("id")).collect(),
                lambda: sc.parallelize([(1,), (2.5,)]).toDF(["mixed"]),
            ]:
                try:
                    action()
                except Exception as error:
                    print(error)
        """
        out, _ = self.submit(self.job(code))
        self.assertRegex(
            out, r"(?s)Context.sequenceFile.*Context._jvm.*RDD.barrier.*in UDFs.*field mixed"
        )

    def test_the_server_admits_only_its_script(self):
        code = """
            import os, stat
            print(oct(stat.S_IMODE(os.stat(os.environ["MULLION_SUBMIT_FOLDER"]).st_mode)))
            stranger = SparkSession.builder.remote(f"sc://{spark.client._builder.endpoint}").create()
            try:
                stranger.sql("SELECT 1").collect()
            except Exception as error:
                print("UNAUTHENTICATED" in str(error))
        """
        self.assertEqual(self.submit(self.job(code))[0], "0o700\nTrue\n")

    def test_ctrl_c_lets_the_script_clean_up(self):
        process, python, handover = self.waiting()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
        self.assertEqual((process.returncode, out), (130, "cleaned up 3\n"), err)
        self.assert_gone(python)
        self.assertFalse(handover.exists())

    def test_sigterm_ends_the_script_too(self):
        process, python, handover = self.waiting()
        process.terminate()
        process.communicate(timeout=30)
        self.assertEqual(process.returncode, 143)
        self.assert_gone(python)
        self.assertFalse(handover.exists())

    def test_the_script_does_not_outlive_a_killed_server(self):
        process, python, handover = self.waiting()
        process.kill()
        # The pipes close only when Python has ended too.
        out, _ = process.communicate(timeout=30)
        self.assertEqual(out, "")
        self.assertFalse(handover.exists())

    def waiting(self):
        process = self.start(self.job(WAITS))
        python, handover = process.stdout.readline().split()
        time.sleep(0.5)
        return process, int(python), Path(handover)

    def assert_gone(self, pid):
        with self.assertRaises(ProcessLookupError):
            os.kill(pid, 0)


if __name__ == "__main__":
    unittest.main()
