"""A file system that is really full: a small tmpfs, which only root may mount."""

import contextlib
import itertools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import pyarrow as pa
from harness import MULLION, Server, WithServer, with_java_options

PAGE = 4096
FULL = "No space left on device"


@contextlib.contextmanager
def small_disk():
    with tempfile.TemporaryDirectory() as name:
        command = ["mount", "-t", "tmpfs", "-o", "size=16m,nr_inodes=300", "tmpfs", name]
        mount = subprocess.run(command, capture_output=True, text=True)
        if mount.returncode:
            print(f"The full disk is NOT TESTED, since {mount.stderr.strip()}", file=sys.stderr)
            raise unittest.SkipTest("cannot mount")
        try:
            yield Path(name)
        finally:
            subprocess.run(["umount", name], check=True)


class FullDiskTest(WithServer):
    @classmethod
    def start_server(cls):
        cls.disk = cls.enterClassContext(small_disk())
        cls.java = f"-Djava.io.tmpdir={cls.disk}"
        warehouse = f"spark.sql.warehouse.dir={cls.disk / 'warehouse'}"
        limit = "mullion.memory.limit=1m"
        return Server(cls.folder, "--conf", warehouse, "--conf", limit, java=cls.java)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # The server unpacks Snappy's library for its first page, and keeps it.
        cls.spark.range(1).write.parquet(str(cls.folder / "first"))

    @contextlib.contextmanager
    def room_for(self, pages=None, files=None):
        free, ballast = os.statvfs(self.disk), []
        if files is not None:
            ballast = [self.disk / f"ballast{n}" for n in range(free.f_favail - files)]
            for file in ballast:
                file.touch()
        else:
            ballast = [self.disk / "ballast"]
            ballast[0].write_bytes(bytes(free.f_bavail * free.f_frsize - pages * PAGE))
        try:
            yield
        finally:
            for file in ballast:
                file.unlink()

    def contents(self):
        paths = [path for path in self.disk.rglob("*") if not path.name.startswith("ballast")]
        return {str(path): path.is_file() and hash(path.read_bytes()) for path in paths}

    def assert_clear(self, message):
        self.assertIn(FULL, message)
        self.assertIn(str(self.disk), message)
        self.assertNotRegex(message, r"INTERNAL_ERROR|java\.[\w.]+Exception")

    def fails_cleanly(self, action):
        before = self.contents()
        with self.assertRaises(Exception) as caught:
            action()
        self.assert_clear(str(caught.exception))
        self.assertEqual(self.contents(), before)

    def at_each_step(self, unit, action, look):
        """Gives one page or file more each time, so that each step in turn is the one to fail."""
        before, seen = self.contents(), look()
        for room in range(100):
            with self.room_for(**{unit: room}):
                try:
                    action()
                except Exception as error:
                    self.assert_clear(str(error))
                    self.assertEqual(set(self.contents()) ^ set(before), set(), f"{room} {unit}")
                    self.assertEqual(self.contents(), before)
                    self.assertEqual(look(), seen)
                else:
                    return self.assertGreater(room, 0)
        self.fail("It never had enough room.")

    def ids(self, source):
        return sorted(row.id for row in self.spark.sql(f"SELECT id FROM {source}").collect())

    def rows(self, start, end):
        return self.spark.range(start, end, numPartitions=1).selectExpr("id", "id % 3 AS part")

    def test_files(self):
        for unit, form in ("pages", "parquet"), ("files", "parquet"), ("pages", "json"):
            path = self.disk / f"{unit}-{form}"

            def look():
                return path.exists() and self.ids(f"{form}.`{path}`")

            for mode, rows, wanted in [
                ("error", self.rows(0, 2), [0, 1]),
                ("append", self.rows(2, 4), [0, 1, 2, 3]),
                ("overwrite", self.rows(4, 6), [4, 5]),
            ]:
                with self.subTest(unit=unit, form=form, mode=mode):
                    writer = rows.write.mode(mode).format(form).partitionBy("part")
                    self.at_each_step(unit, lambda: writer.save(str(path)), look)
                    self.assertEqual(look(), wanted)

    def test_tables(self):
        def look():
            tables = self.spark.sql("SHOW TABLES LIKE 't*'").collect()
            return {each.tableName: self.ids(each.tableName) for each in tables}

        self.spark.sql("CREATE TABLE first (id INT)")
        create = "TABLE t USING parquet PARTITIONED BY (part) AS"
        for unit, (statement, wanted) in itertools.product(
            ["pages", "files"],
            [
                (f"CREATE {create} SELECT 1 AS id, 1 AS part", {"t": [1]}),
                ("INSERT INTO t VALUES (2, 1), (3, 2)", {"t": [1, 2, 3]}),
                ("INSERT OVERWRITE t VALUES (4, 3)", {"t": [4]}),
                (f"CREATE OR REPLACE {create} SELECT id + 1 AS id, part FROM t", {"t": [5]}),
                ("ALTER TABLE t ADD COLUMN more INT", {"t": [5]}),
                ("ALTER TABLE t ADD PARTITION (part = 7)", {"t": [5]}),
                ("ALTER TABLE t RENAME TO t2", {"t2": [5]}),
                ("DROP TABLE t2", {}),
            ],
        ):
            if "ADD PARTITION" in statement and unit == "pages":
                continue  # A folder takes no page.
            with self.subTest(unit=unit, statement=statement):
                self.at_each_step(unit, lambda: self.spark.sql(statement), look)
                self.assertEqual(look(), wanted)

    def test_spill_and_cache(self):
        cached = self.spark.range(200_000).cache()
        self.addCleanup(cached.unpersist)
        for frame in self.spark.range(200_000).distinct(), cached:
            total = frame.selectExpr("sum(id)")
            for room in {"pages": 20}, {"files": 0}:
                with self.subTest(cached=frame is cached, **room), self.room_for(**room):
                    free = os.statvfs(self.disk).f_bavail
                    self.fails_cleanly(total.collect)
                    self.assertEqual(os.statvfs(self.disk).f_bavail, free)
            self.assertEqual(total.first()[0], sum(range(200_000)))

    def test_a_codec_works_once_there_is_room_for_its_library(self):
        path = self.folder / "zstd"
        writer = self.spark.range(3).write.option("compression", "zstd")
        with self.room_for(pages=20):
            self.fails_cleanly(lambda: writer.parquet(str(path)))
        writer.parquet(str(path))
        self.assertEqual(self.ids(f"parquet.`{path}`"), [0, 1, 2])

    def test_uploads(self):
        table = pa.table({"id": range(200_000)})
        for room in {"files": 0}, {"pages": 20}:
            with self.room_for(**room), self.assertRaises(Exception) as caught:
                self.spark.createDataFrame(table)
            self.assert_clear(str(caught.exception))
            self.assertEqual(list(self.disk.glob("mullion-artifacts-*/*.part")), [])
        self.assertEqual(self.spark.createDataFrame(table).count(), 200_000)

    def test_a_structured_stream_goes_on_exactly_once(self):
        source, out = str(self.folder / "in"), self.disk / "out"
        stream = self.spark.readStream.schema("id long").parquet(source + "*").dropDuplicates()
        writer = stream.writeStream.option("checkpointLocation", str(self.disk / "progress"))
        for number, unit in enumerate(["files", "pages", "files", "pages"]):
            self.spark.range(number + 1).write.parquet(f"{source}{number}")
            for room in range(100):
                with self.room_for(**{unit: room}):
                    try:
                        writer.trigger(availableNow=True).start(str(out)).awaitTermination()
                        break
                    except Exception as error:
                        self.assert_clear(str(error))
            self.assertGreater(room, 0)
            self.assertEqual(self.ids(f"parquet.`{out}`"), list(range(number + 1)))
        self.assertEqual([*out.glob(".mullion-write*"), *self.disk.rglob("unfinished")], [])

    def sql(self, script, *options):
        command = [MULLION, "sql", "--master", "local[2]", "-e", script, *options]
        environment = with_java_options(self.java)
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )

    def test_the_output_file(self):
        file = self.disk / "result.csv"
        file.write_text("old")
        before = self.contents()
        # The parts fit, and the file that joins them does not.
        with self.room_for(pages=40):
            failed = self.sql("SELECT * FROM range(20000)", "--output", file)
        self.assertEqual(failed.returncode, 1)
        self.assert_clear(failed.stderr)
        self.assertEqual(self.contents(), before)

    def test_the_statement_protocol(self):
        script = "SELECT repeat('x', 1000) FROM range(6000); SELECT 7"
        before = self.contents()
        with self.room_for(pages=20):
            answers = self.sql(script, "--format", "json", "--continue-on-error").stdout
        failed, passed = map(json.loads, answers.splitlines())
        self.assert_clear(failed["error"]["message"])
        self.assertEqual(passed["rows"], [["7"]])
        self.assertEqual(self.contents(), before)

    def test_a_job_with_checkpoints_goes_on_exactly_once(self):
        out, count = self.disk / "parts", 20_000
        script = f"""
            SET 'execution.checkpointing.dir' = '{self.disk / "checkpoints"}';
            SET 'execution.checkpointing.interval' = '20 ms';
            CREATE TABLE numbers (id INT) WITH ('connector' = 'datagen', 'rows-per-second' = '40000',
              'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '{count}');
            CREATE TABLE parts (id INT) WITH ('connector' = 'filesystem', 'path' = '{out}',
              'format' = 'csv', 'sink.rolling-policy.file-size' = '16 kb');
            INSERT INTO parts SELECT * FROM numbers"""
        for room in {"pages": 0}, {"pages": 12}:
            with self.room_for(**room):
                self.assert_clear(self.sql(script).stderr)
        self.assertEqual(self.sql(script).returncode, 0)
        self.assertEqual([*out.glob(".*"), *self.disk.rglob("unfinished")], [])
        written = [int(line) for part in out.iterdir() for line in part.read_text().split()]
        self.assertEqual(sorted(written), list(range(1, count + 1)))


if __name__ == "__main__":
    unittest.main()
