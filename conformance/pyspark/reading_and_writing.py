"""The ways to make a DataFrame, and to write one."""

import datetime as dt
from decimal import Decimal

import pandas as pd
from frames import staff, teams
from pyspark.sql import Row
from pyspark.sql import functions as F
from pyspark.sql import types as T
from support import airports, dump, fails, flights, scratch_table, unique


def case_create_from_tuples(spark, env):
    print(spark.createDataFrame([("Mei", 34)]).collect())
    print(spark.createDataFrame([("Mei", 34)], ["name", "age"]).collect())


def case_create_from_lists(spark, env):
    df = spark.createDataFrame([["Mei", 34, 1.5], ["Kofi", None, 2.0]], ["name", "age", "rate"])
    df.orderBy("name").show()
    df.printSchema()


def case_create_from_dicts(spark, env):
    dump(spark.createDataFrame([{"name": "Mei", "age": 34}, {"name": "Kofi", "team": "lab"}]))


def case_create_from_rows(spark, env):
    home = Row(city="Porto", zip=4000)
    dump(spark.createDataFrame([Row(name="Mei", home=home, tags=["x", "y"], marks={"a": 1})]))


def case_create_from_pandas(spark, env):
    seen = pd.to_datetime(["2024-02-29 23:59:59", None])
    pdf = pd.DataFrame({"name": ["Mei", None], "n": [1, 2], "rate": [0.5, None], "seen": seen})
    dump(spark.createDataFrame(pdf))
    dump(spark.createDataFrame(pdf[["name", "n"]], "who string, n int"))


def case_create_from_large_pandas(spark, env):
    """Large enough for the client to upload the rows apart from the plan."""
    pdf = pd.DataFrame({"n": range(400_000)}).assign(label=lambda d: "row " + d.n.astype(str))
    dump(spark.createDataFrame(pdf).agg(F.sum("n"), F.max("label"), F.count("*")))


def case_create_with_every_type(spark, env):
    schema = (
        "t tinyint, s smallint, f float, d decimal(12,3), b boolean, raw binary, day date,"
        "ts timestamp, wall timestamp_ntz, span interval day to second, xs array<int>,"
        "m map<string,double>, st struct<a:int,b:string>"
    )
    moment = dt.datetime(1969, 12, 31, 23, 59, 59, 250)
    row = (1, 2, 1.5, Decimal("3.140"), True, b"\x00A", moment.date(), moment, moment)
    row += (dt.timedelta(hours=25), [1, None], {"k": 0.5}, (1, "x"))
    df = spark.createDataFrame([row, (None,) * 13], schema).orderBy("t")
    dump(df, ordered=True)
    df.show(truncate=False)


def case_create_empty(spark, env):
    df = spark.createDataFrame([], T.StructType([T.StructField("id", T.LongType(), False)]))
    df.show()
    df.printSchema()
    print(df.count(), df.first(), df.isEmpty(), df.toPandas().shape)


def case_create_from_csv(spark, env):
    reader = spark.read.option("header", "true").option("inferSchema", "true")
    df = reader.option("delimiter", ",").csv(str(env.data / "birdstrikes.csv"))
    df.printSchema()
    df.select(df.columns[:4]).orderBy(df.columns[:4]).show(5)
    dump(airports(spark, env).where(F.col("iata").isin("DBN", "35A")))


def case_create_from_json(spark, env):
    lines = ['{"id": 1, "who": {"name": "李雷"}, "xs": [1, 2.5]}', '{"id": 2, "ok": true}', "{oops"]
    df = spark.read.json(env.write("in.json", *lines))
    df.printSchema()
    df.orderBy("id").show()


def case_create_from_parquet(spark, env):
    df = flights(spark, env)
    df.printSchema()
    dump(df.agg(F.count("*"), F.min("date"), F.max("date"), F.sum("delay")))
    fails(lambda: spark.read.parquet(env.path("missing")).collect())


def case_create_from_hive_table(spark, env):
    source = env.write("kv.txt", "12\x01twelve", "3\x01three", "7\x01\\N", "x\x01no key")
    with scratch_table(spark) as table:
        spark.sql(f"CREATE TABLE IF NOT EXISTS {table} (key INT, value STRING) USING hive")
        spark.sql(f"LOAD DATA LOCAL INPATH '{source}' INTO TABLE {table}")
        spark.sql(f"SELECT key, value FROM {table} WHERE key < 10 ORDER BY key").show()


def case_create_from_jdbc(spark, env):
    """Needs the embedded Apache Derby driver on the server's class path; opens no socket."""
    url = f"jdbc:derby:memory:{unique('db')};create=true"
    staff(spark).select("id", "age", "pay").write.jdbc(url, "staff")
    df = spark.read.format("jdbc").option("url", url).option("dbtable", "staff").load()
    dump(df.where("age > 30"))


def case_write_modes(spark, env):
    out = env.path("out")
    teams(spark).write.parquet(out)
    fails(lambda: teams(spark).write.parquet(out))
    for mode in ["append", "ignore", "overwrite"]:
        teams(spark).limit(1).write.mode(mode).parquet(out)
        print(mode, spark.read.parquet(out).count())


def case_write_partitionBy(spark, env):
    staff(spark).write.partitionBy("team", "age").parquet(env.path("out"))
    print(env.folders("out"))
    dump(spark.read.parquet(env.path("out")))
    dump(spark.read.parquet(env.path("out/team=ops")))


def case_write_csv(spark, env):
    rows = [(1, 'say "hi", ok', dt.date(2024, 1, 2)), (2, "", None), (3, None, None)]
    df = spark.createDataFrame(rows, "id int, text string, day date")
    df.coalesce(1).sortWithinPartitions("id").write.csv(env.path("out"), header=True)
    print([p.read_text() for p in (env.tmp / "out").glob("*.csv")])
    dump(spark.read.csv(env.path("out"), header=True, inferSchema=True))


def case_write_json(spark, env):
    staff(spark).withColumn("at", F.timestamp_seconds("id")).write.json(env.path("out"))
    dump(spark.read.text(env.path("out")))
    dump(spark.read.json(env.path("out")))


def case_write_saveAsTable(spark, env):
    with scratch_table(spark) as table:
        teams(spark).write.saveAsTable(table)
        teams(spark).select("floor", "team").write.mode("append").saveAsTable(table)
        teams(spark).where("floor = 1").write.insertInto(table)
        dump(spark.table(table))


def case_writeStream(spark, env):
    env.write("in/1.json", '{"id": 1}', '{"id": 2}')
    stream = spark.readStream.schema("id int").json(env.path("in"))
    writer = stream.writeStream.format("memory").queryName("seen").trigger(availableNow=True)
    writer.start().awaitTermination()
    dump(spark.table("seen"))


def case_writeTo(spark, env):
    with scratch_table(spark) as table:
        staff(spark).writeTo(table).using("parquet").partitionedBy(F.col("team")).create()
        dump(spark.table(table))
        fails(lambda: staff(spark).writeTo(table).using("parquet").create())
