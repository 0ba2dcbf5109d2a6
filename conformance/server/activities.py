"""What the clients of the soak trial do. Each activity checks its answers and cleans up its data.

A function that a worker runs is local to its activity, so that it is pickled by value.
"""

import os
import random
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

ENDLESS = 10**15


@dataclass
class Client:
    spark: SparkSession
    random: random.Random
    scratch: Path

    def numbers(self, most=20_000):
        """The numbers from 0, and how many they are."""
        count = self.random.randrange(most // 2, most)
        return self.spark.range(count), count


def expect(actual, wanted):
    if actual != wanted:
        raise AssertionError(f"Got {actual!r:.300} for {wanted!r:.300}")


def expect_numbers(frame, count, times=1):
    expect(
        tuple(frame.selectExpr("count(*)", "sum(id)").first()),
        (times * count, times * sum(range(count))),
    )


def expect_error(action, words):
    try:
        action()
    except PySparkException as error:
        if words not in str(error):
            raise
    else:
        raise AssertionError(f"No error with {words}")


def unique():
    return f"t{uuid.uuid4().hex}"


def groups(client):
    frame, count = client.numbers()
    rows = frame.groupBy((F.col("id") % 7).alias("rest")).sum("id").orderBy("rest").collect()
    expect([tuple(row) for row in rows], [(r, sum(range(r, count, 7))) for r in range(7)])


def large_result(client):
    frame, count = client.numbers(600_000)
    expect(frame.toArrow()["id"].equals(pa.chunked_array([pa.array(range(count))])), True)


def spilling_join(client):
    """Its rows alone are several times the memory limit that it sets."""
    frame, count = client.numbers(120_000)
    wide = frame.selectExpr("id", "lpad(id, 60, 'x') AS key")
    joined = wide.join(wide.selectExpr("key", "id AS other"), "key").where("id <= other")
    client.spark.conf.set("mullion.memory.limit", "2m")
    expect_numbers(joined, count)
    client.spark.conf.unset("mullion.memory.limit")


def cache(client):
    frame, count = client.numbers(200_000)
    frame.cache()
    expect_numbers(frame, count)
    expect(frame.where("id < 10").count(), 10)
    frame.unpersist()


def checkpoints(client):
    frame, count = client.numbers(200_000)
    for _ in range(3):
        frame = frame.selectExpr("id + 1 AS id").localCheckpoint()
    frame.localCheckpoint().createOrReplaceTempView("kept")
    expect_numbers(client.spark.sql("SELECT id - 3 AS id FROM kept"), count)
    client.spark.catalog.dropTempView("kept")


def views(client):
    frame, count = client.numbers()
    frame.createOrReplaceTempView("own")
    client.spark.sql("CACHE TABLE own")
    expect_numbers(client.spark.table("own"), count)
    name = unique()
    frame.createGlobalTempView(name)
    expect_numbers(client.spark.table(f"global_temp.{name}"), count)
    client.spark.catalog.dropGlobalTempView(name)
    client.spark.range(1).createOrReplaceTempView("own")


def files(client):
    frame, count = client.numbers()
    path, form = str(client.scratch / "out"), client.random.choice(["parquet", "json"])
    frame = frame.withColumn("part", F.col("id") % 3)
    for mode in "error", "overwrite", "append":
        frame.write.mode(mode).format(form).partitionBy("part").save(path)
    expect_numbers(client.spark.read.format(form).load(path), count, times=2)


def tables(client):
    frame, count = client.numbers()
    name = unique()
    table = client.spark.catalog.createTable(name, schema=frame.schema, source="parquet")
    frame.write.insertInto(name)
    client.spark.sql(f"INSERT INTO {name} SELECT * FROM {name}")
    expect_numbers(table, count, times=2)
    client.spark.sql(f"DROP TABLE {name}")


def upload(client):
    """Above 1 MB the rows go as an artifact. Those stay with the session, so they repeat."""
    count = 150_000 + client.random.randrange(2)
    expect_numbers(client.spark.createDataFrame(pa.table({"id": range(count)})), count)


def python_function(client):
    frame, count = client.numbers(4000)
    step = client.random.randrange(100)
    plus = F.udf(lambda number: number + step, "long")
    expect_numbers(frame.select((plus("id") - step).alias("id")), count)
    expect_numbers(frame.mapInArrow(lambda batches: batches, "id long"), count)
    expect_error(frame.select(F.udf(lambda number: 1 // 0)("id")).collect, "ZeroDivisionError")


def dying_worker(client):
    die = F.udf(lambda: os.kill(os.getpid(), signal.SIGKILL))
    expect_error(client.spark.range(1).select(die()).collect, "PYTHON_WORKER_DIED")


def stream_of_numbers(client):
    frame, count = client.numbers()
    frame.write.parquet(str(client.scratch / "in"))
    return client.spark.readStream.schema("id long").parquet(str(client.scratch / "in")), count


def stream_to_files(client):
    stream, count = stream_of_numbers(client)
    writer = stream.writeStream.option("checkpointLocation", str(client.scratch / "checkpoint"))
    for _ in range(2):
        writer.trigger(availableNow=True).start(str(client.scratch / "out")).awaitTermination()
    expect_numbers(client.spark.read.parquet(str(client.scratch / "out")), count)


def stream_with_state(client):
    stream, count = stream_of_numbers(client)
    writer = stream.groupBy("id").count().writeStream.outputMode("complete")
    query = writer.format("memory").queryName("counted").start()
    query.processAllAvailable()
    query.stop()
    expect_numbers(client.spark.table("counted").where("count = 1"), count)
    expect(query.recentProgress[0]["numInputRows"], count)


def stream_to_python(client):
    stream, count = stream_of_numbers(client)
    path = str(client.scratch / "out")
    writer = stream.writeStream.foreachBatch(lambda rows, number: rows.write.parquet(path))
    writer.trigger(availableNow=True).start().awaitTermination()
    expect_numbers(client.spark.read.parquet(path), count)


def failures(client):
    frame, count = client.numbers()
    expect_error(frame.select("missing").collect, "UNRESOLVED_COLUMN")
    broken = frame.selectExpr(f"1 / (id - {count - 1}) AS id")
    expect_error(broken.localCheckpoint, "DIVIDE_BY_ZERO")
    expect_error(lambda: broken.write.parquet(str(client.scratch / "out")), "DIVIDE_BY_ZERO")
    expect(list(client.scratch.iterdir()), [])
    stream, _ = stream_of_numbers(client)
    query = stream.selectExpr("1 / id").writeStream.format("noop").start()
    expect_error(query.awaitTermination, "DIVIDE_BY_ZERO")


def interrupt(client):
    """The query is stopped at any point of its life, and never ends by itself."""
    frame = client.spark.range(ENDLESS).where("hash(id) = id + 1")
    path = str(client.scratch / "out")
    action = client.random.choice([frame.count, lambda: frame.write.parquet(path)])
    with ThreadPoolExecutor(1) as thread:
        query = thread.submit(action)
        while not wait([query], client.random.uniform(0, 0.05)).done:
            client.spark.interruptAll()
    expect_error(query.result, "OPERATION_CANCELED")
    expect(list(client.scratch.iterdir()), [])


def dropped_result(client):
    rows = client.spark.range(ENDLESS).toLocalIterator()
    expect(next(rows).id, 0)
    rows.close()


def start_endless_stream(client):
    client.spark.readStream.format("rate").load().writeStream.format("noop").start()


def leave_things_behind(client):
    """For the end of a session, which must clear them away. Gives the rows that it has begun."""
    frame, count = client.numbers(200_000)
    frame.localCheckpoint().cache().createOrReplaceTempView("left")
    expect_numbers(client.spark.table("left"), count)
    rows = client.spark.range(ENDLESS).toLocalIterator()
    expect(next(rows).id, 0)
    return rows


# With their weights. Starting a worker costs as much as dozens of queries.
ACTIVITIES = {
    groups: 20,
    large_result: 4,
    spilling_join: 4,
    cache: 8,
    checkpoints: 6,
    views: 8,
    files: 6,
    tables: 6,
    upload: 3,
    python_function: 2,
    dying_worker: 0.5,
    stream_to_files: 4,
    stream_with_state: 4,
    stream_to_python: 0.5,
    failures: 6,
    interrupt: 4,
    dropped_result: 2,
}
