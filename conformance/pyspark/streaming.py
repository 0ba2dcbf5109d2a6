"""Structured Streaming over a folder of files.

No answer depends on how files are cut into micro-batches: within one delivery no row is further
out of order than the watermark allows, and a late row comes only after the query has drained.
"""

import json

from pyspark.sql import functions as F
from support import dump, fails, flights

SCHEMA = "user string, at timestamp, amount int"


def deliver(env, name, *events):
    rows = [{"user": u, "at": f"2024-03-01T{at}:00Z", "amount": n} for u, at, n in events]
    env.write(f"in/{name}.json", *map(json.dumps, rows))


def orders(spark, env):
    return spark.readStream.schema(SCHEMA).json(env.path("in"))


def to_memory(df, mode):
    return df.writeStream.format("memory").queryName("result").outputMode(mode)


def drain_to_parquet(df, env):
    writer = df.writeStream.option("checkpointLocation", env.path("checkpoint"))
    writer.trigger(availableNow=True).start(env.path("out"), "parquet").awaitTermination()


def case_tumbling_window_append_drops_late_rows(spark, env):
    deliver(env, "1", ("ann", "10:01", 5), ("bo", "10:09", 7), ("ann", "10:10", 1))
    totals = (
        orders(spark, env)
        .withWatermark("at", "10 minutes")
        .groupBy(F.window("at", "10 minutes"))
        .agg(F.count("*").alias("n"), F.sum("amount").alias("amount"))
        .select("window.*", "n", "amount")
    )
    query = to_memory(totals, "append").start()
    query.processAllAvailable()
    dump(spark.table("result"))
    deliver(env, "2", ("bo", "10:04", 20), ("cy", "10:25", 2))
    query.processAllAvailable()
    dump(spark.table("result"))
    deliver(env, "3", ("too late", "10:02", 900), ("cy", "11:00", 3))
    query.processAllAvailable()
    dump(spark.table("result"))
    print(query.name, query.isActive, [q.name for q in spark.streams.active])
    query.stop()
    print(query.isActive, query.exception(), spark.streams.active)


def case_sliding_window_complete_on_real_flights(spark, env):
    day = flights(spark, env).where("to_date(date) = '2001-06-14'")
    day = day.withColumn("date", F.col("date").cast("timestamp"))
    day.repartition(4).write.parquet(env.path("in"))
    stream = spark.readStream.schema(day.schema).option("maxFilesPerTrigger", 2)
    hubs = spark.createDataFrame([("ORD", "Chicago"), ("MDW", "Chicago")], ["origin", "city"])
    load = (
        stream.parquet(env.path("in"))
        .join(hubs, "origin")
        .groupBy("city", F.window("date", "6 hours", "3 hours"))
        .agg(F.count("*").alias("n"), F.round(F.avg("delay"), 3).alias("delay"))
    )
    query = to_memory(load, "complete").trigger(availableNow=True).start()
    print(query.awaitTermination(100), query.isActive)
    spark.table("result").orderBy("window").show(truncate=False)


def case_session_window_merges_across_deliveries(spark, env):
    deliver(env, "1", ("ann", "10:00", 1), ("ann", "10:16", 2), ("bo", "10:05", 4))
    visits = (
        orders(spark, env)
        .withWatermark("at", "30 minutes")
        .groupBy("user", F.session_window("at", "10 minutes"))
        .agg(F.sum("amount").alias("amount"))
        .select("user", "session_window.*", "amount")
    )
    query = to_memory(visits, "append").start()
    query.processAllAvailable()
    print(spark.table("result").count())
    deliver(env, "2", ("ann", "10:08", 8), ("bo", "10:30", 16), ("cy", "12:00", 32))
    query.processAllAvailable()
    query.stop()
    dump(spark.table("result"))


def case_drop_duplicates_survives_restart(spark, env):
    def run():
        once = orders(spark, env).withWatermark("at", "1 hour").dropDuplicates(["user", "at"])
        drain_to_parquet(once, env)
        dump(spark.read.parquet(env.path("out")))

    deliver(env, "1", ("ann", "10:00", 1), ("ann", "10:00", 1), ("bo", "10:00", 2))
    run()
    deliver(env, "2", ("bo", "10:00", 2), ("bo", "10:01", 3))
    run()
    run()


def case_window_state_and_watermark_survive_restart(spark, env):
    def run():
        hourly = (
            orders(spark, env)
            .withWatermark("at", "15 minutes")
            .groupBy("user", F.window("at", "1 hour"))
            .agg(
                F.sum("amount").alias("amount"), F.sort_array(F.collect_list("amount")).alias("all")
            )
        )
        drain_to_parquet(hourly.select("user", "window.end", "amount", "all"), env)
        dump(spark.read.parquet(env.path("out")))

    deliver(env, "1", ("ann", "09:59", 1), ("ann", "10:20", 2), ("bo", "10:25", 4))
    run()
    deliver(env, "2", ("ann", "09:30", 900), ("ann", "10:50", 8), ("bo", "11:20", 16))
    run()


def case_stateless_csv_to_partitioned_parquet(spark, env):
    def run():
        band = F.udf(lambda amount: "large" if amount >= 10 else "small")
        stream = spark.readStream.schema(SCHEMA).option("header", True).csv(env.path("in"))
        writer = stream.dropna().withColumn("band", band("amount")).writeStream.partitionBy("band")
        writer = writer.option("checkpointLocation", env.path("checkpoint"))
        writer.trigger(availableNow=True).start(env.path("out"), "parquet").awaitTermination()

    env.write("in/1.csv", "user,at,amount", "ann,2024-03-01 10:00:00,3", "bo,never,4")
    run()
    env.write("in/2.csv", "user,at,amount", "小明,2024-03-01 10:05:00,30")
    run()
    print(env.folders("out"))
    dump(spark.read.parquet(env.path("out")))


def case_queries_that_cannot_run_are_refused(spark, env):
    deliver(env, "1", ("ann", "10:00", 1))
    stream = orders(spark, env)
    fails(to_memory(stream.groupBy("user").count(), "append").start)
    fails(to_memory(stream, "complete").start)
    fails(lambda: to_memory(stream.withWatermark("user", "1 hour"), "append").start())
    print(spark.streams.active)


def case_unsorted_backfill_in_one_trigger_loses_nothing(spark, env):
    """The exception to the rule above: Spark's watermark moves only between triggers, and one trigger takes all waiting files."""
    deliver(env, "1", ("ann", "15:01", 5), ("bo", "09:09", 7), ("ann", "12:10", 1))
    deliver(env, "2", ("cy", "08:04", 20), ("bo", "18:25", 2), ("ann", "09:30", 3))
    totals = (
        orders(spark, env)
        .withWatermark("at", "1 minute")
        .groupBy(F.window("at", "1 hour"))
        .agg(F.sum("amount").alias("amount"))
    )
    drain_to_parquet(totals.select("window.start", "amount"), env)
    dump(spark.read.parquet(env.path("out")))
