"""What the server itself must get right: plans that are sent again and again, subqueries, types and errors."""

import datetime as dt
import decimal
import threading
import time

import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark import StorageLevel
from pyspark.sql import Observation, Row, SparkSession, Window
from pyspark.sql import functions as F
from pyspark.sql import types as T
from pyspark.sql.streaming import StreamingQueryListener
from support import dump, fails, scratch_table


def staff(spark):
    rows = [
        (1, "ann", "red", 30.5),
        (2, "bo", "red", None),
        (3, "cy", "blue", 12.0),
        (4, None, None, 7.25),
    ]
    return spark.createDataFrame(rows, "id int, name string, team string, pay double")


def teams(spark):
    return spark.createDataFrame([("red", 2), ("blue", 1), ("green", 0)], "team string, size int")


def case_a_view_is_looked_up_at_each_action(spark, env):
    spark.range(2).createOrReplaceTempView("v")
    by_name, by_sql = spark.table("v"), spark.sql("select sum(id) from v")
    print(by_name.count(), by_sql.first()[0])
    spark.range(5).createOrReplaceTempView("v")
    print(by_name.count(), by_sql.first()[0])


def case_a_setting_counts_at_each_action(spark, env):
    df = spark.range(1).select(F.hour(F.timestamp_seconds("id")), (F.col("id") / 0).alias("q"))
    fails(df.collect)
    spark.conf.set("spark.sql.ansi.enabled", False)
    dump(df)
    spark.sql("SET TIME ZONE 'Asia/Tokyo'")
    dump(df)
    spark.conf.unset("spark.sql.ansi.enabled")
    print(spark.conf.get("spark.sql.ansi.enabled"))


def case_settings(spark, env):
    print(spark.conf.get("my.key", "none"), spark.conf.get("my.key", None))
    spark.conf.set("my.key", 5)
    print(spark.conf.get("my.key"), spark.conf.getAll["my.key"], spark.conf.isModifiable("my.key"))
    print(
        spark.conf.isModifiable("spark.sql.session.timeZone"),
        spark.conf.get("spark.sql.caseSensitive"),
    )
    fails(lambda: spark.conf.set("spark.sql.session.timeZone", "Mars/Base"))
    fails(lambda: spark.conf.set("spark.sql.ansi.enabled", "perhaps"))


def case_sessions_are_isolated(spark, env):
    other = SparkSession.builder.remote(env.remote).create()
    spark.range(3).createTempView("mine")
    spark.conf.set("my.key", "1")
    fails(lambda: other.table("mine").count())
    print(other.conf.get("my.key", "unset"))
    other.stop()
    print(spark.table("mine").count())


def case_a_persisted_frame_keeps_its_rows(spark, env):
    path = env.write("a.csv", "1", "2")
    df = (
        spark.read.schema("n int")
        .csv(path)
        .withColumn("id", F.expr("uuid()"))
        .persist(StorageLevel.DISK_ONLY)
    )
    first = df.collect()
    spark.range(1).createOrReplaceTempView("v")
    spark.conf.set("my.key", "1")
    print(df.filter(df.n > 0).collect() == first, df.storageLevel, df.is_cached)
    print(df.unpersist().storageLevel)


def case_a_command_runs_once(spark, env):
    with scratch_table(spark) as table:
        spark.sql(f"create table {table} (n int) using parquet")
        result = spark.sql(f"insert into {table} values (1)")
        print(result.collect(), result.columns, result.count(), spark.table(table).count())
        spark.sql("insert into " + table + " select * from {rows}", rows=spark.range(2))
        print(spark.table(table).count())


def case_sql_parameters(spark, env):
    df = staff(spark)
    dump(
        spark.sql(
            "select name from {df} where {df.id} > :least and name <> :other",
            {"least": 1, "other": "x' or 1=1"},
            df=df,
        )
    )
    dump(
        spark.sql(
            "select ? as d, element_at(?, 2) as e",
            [dt.date(2024, 2, 29), F.array(F.lit(1), F.lit(2))],
        )
    )
    dump(
        spark.sql(
            "with t as (select * from {a}) select count(*) from t join {b} using (team)",
            a=df,
            b=teams(spark),
        )
    )


def case_references_to_earlier_steps(spark, env):
    df = staff(spark)
    dump(df.withColumn("pay", df.pay * 2).select(df.id, "pay"))
    dump(df.select("id").where(df.pay > 10).orderBy(df.pay), ordered=True)
    dump(df.fillna(0).groupBy(df.team).agg(F.sum("pay")))
    fails(lambda: df.select(teams(spark).size).collect())
    fails(lambda: df.drop(teams(spark).team).collect())


def case_self_joins(spark, env):
    df = staff(spark)
    richer = df.filter(df.pay > 10)
    dump(df.join(richer, df.id == richer.id).select(richer.pay))
    a, b = df.alias("a"), df.alias("b")
    dump(a.join(b, (a.team == b.team) & (a.id < b.id)).select(a.name, b.name))
    dump(a.join(b, F.col("a.id") == F.col("b.id") + 1, "left").select("a.id", "b.*"))
    totals = df.groupBy("team").agg(F.sum("pay").alias("total"))
    dump(df.join(totals, df.team == totals.team).drop(totals.team))
    dump(df.join(df, "id").select("id"))
    t = teams(spark)
    dump(df.join(t, "team", "outer").select(df.team, t.team, "team"))
    dump(df.join(t, df["team"] == t["team"]).select(df["*"], t.size))


def case_subqueries(spark, env):
    df, t = staff(spark).alias("s"), teams(spark).alias("t")
    same = F.col("s.team") == F.col("t.team").outer()
    dump(t.select("team", df.where(same).select(F.max("pay")).scalar().alias("most")))
    dump(t.where(~df.where(same).exists()))
    dump(df.where(F.col("team").isin(t.where("size > 1").select("team"))))
    dump(df.where(F.col("pay") > df.select(F.avg("pay")).scalar()))
    dump(t.lateralJoin(df.where(same).orderBy(F.desc("id")).limit(1).select("name"), how="left"))
    dump(t.lateralJoin(spark.tvf.explode(F.sequence(F.lit(1), F.col("size").outer() + 1))))


def case_literals(spark, env):
    values = [
        None,
        True,
        1,
        2**40,
        1.5,
        "é",
        b"\x00",
        decimal.Decimal("1.50"),
        decimal.Decimal("-1234567890123.4"),
        dt.date(1500, 1, 1),
        dt.datetime(2024, 2, 29, 1, 2, 3, 4),
        dt.timedelta(days=-1, seconds=5),
        [1, 2],
        np.int8(3),
        np.float32(0.5),
        np.array([1.5, 2]),
        float("nan"),
    ]
    for value in values:
        dump(spark.range(1).select(F.lit(value)))


def case_every_type_comes_back(spark, env):
    schema = (
        "b tinyint, f float, d decimal(30,4), t timestamp_ntz, i interval day to second, y binary, "
        "m map<string,array<int>>, s struct<a:int,a:string>, v void"
    )
    row = (
        1,
        0.1,
        decimal.Decimal("1e20"),
        dt.datetime(1, 1, 1),
        dt.timedelta(1),
        b"x",
        {"k": [1, None]},
        (1, "x"),
        None,
    )
    df = spark.createDataFrame([row, (None,) * 9], schema)
    dump(df)
    df.show(truncate=False)
    dump(df.limit(0))
    print(
        spark.range(3).select().collect(),
        spark.createDataFrame([], "a int").toPandas().dtypes.to_dict(),
    )


def case_pandas_and_arrow(spark, env):
    frame = pd.DataFrame(
        {
            "n": [1, 2],
            "x": [0.5, None],
            "s": ["a", None],
            "c": pd.Categorical(["u", "v"]),
            "t": pd.to_datetime(["2024-01-01 10:00", None]),
            "u": np.array([1, 2], dtype="int16"),
        }
    )
    df = spark.createDataFrame(frame)
    dump(df)
    print(df.toPandas().dtypes.to_dict(), df.toArrow().schema.types)
    dump(spark.createDataFrame(frame[["n", "x"]], "a double, b float"))
    dump(spark.createDataFrame(pa.table({"l": pa.array(["x"], pa.large_string()), "k": [[1]]})))
    dump(spark.createDataFrame([1, 2], "int"))
    dump(spark.createDataFrame([Row(a=1, b=Row(c=[1.0]))]))
    dump(spark.createDataFrame(np.array([[1, 2], [3, 4]])))


def case_large_uploads_and_results(spark, env):
    frame = pd.DataFrame({"n": np.arange(400_000), "s": [f"row {n}" for n in range(400_000)]})
    df = spark.createDataFrame(frame)
    print(df.agg(F.sum("n"), F.max("s")).first(), df.toPandas().equals(frame))
    print(next(spark.range(10**7).toLocalIterator()), df.tail(1))


def case_long_chains(spark, env):
    df, condition = spark.range(3), F.lit(False)
    for step in range(45):
        df = df.withColumn("id", df.id + 1)
    for step in range(25):
        condition = condition | (F.col("id") == 2 * step)
    dump(df.where(condition))
    dump(df.where(F.col("id").isin(list(range(46, 20_000)))))


def case_metadata(spark, env):
    schema = T.StructType(
        [
            T.StructField("a", T.IntegerType(), False, {"unit": "m"}),
            T.StructField("b", T.StringType()),
        ]
    )
    df = spark.createDataFrame([(1, "x")], schema)
    print(
        df.schema == schema,
        df.filter("a > 0").select(F.col("a").alias("c"), (df.a + 1).alias("d")).schema.json(),
    )
    print(df.withMetadata("b", {"k": 1}).withMetadata("a", {"k": 2}).schema.json())


def case_to_and_transpose(spark, env):
    wanted = T.StructType.fromDDL("pay decimal(5,1), ID string, extra date")
    dump(staff(spark).to(wanted))
    fails(lambda: staff(spark).to(T.StructType.fromDDL("name int")).collect())
    dump(staff(spark).drop("team").transpose(F.col("name")), ordered=True)


def case_observations(spark, env):
    seen = Observation("seen")
    df = staff(spark).observe(
        seen, F.count("*").alias("rows"), F.max("name").alias("last"), F.sum("pay")
    )
    df.filter("id > 2").write.parquet(env.path("out"))
    print(seen.get)


def case_a_notebook_gets_text(spark, env):
    spark.conf.set("spark.sql.repl.eagerEval.enabled", True)
    spark.conf.set("spark.sql.repl.eagerEval.maxNumRows", 1)
    df = spark.createDataFrame([('<b>&"',), ("x",)], ["<i>"])
    print(df._repr_html_(), df)


def case_names_of_columns(spark, env):
    df = staff(spark)
    w = Window.partitionBy("team").orderBy(F.desc("pay"))
    columns = [
        -df.id,
        ~(df.id > 1),
        df.id != 1,
        df.id**2,
        df.id % 2,
        1 - df.id,
        df.id.between(1, 2),
        df.id.isin(1, 2),
        df.name.isNull(),
        df.name.like("a%"),
        df.name.rlike("a"),
        df.name.contains("a"),
        df.name.startswith("a"),
        df.name.substr(1, 2),
        df.name[1:2],
        df.id.cast("string"),
        df.id.eqNullSafe(1),
        df.id.bitwiseAND(1),
        (df.id > 1) & (df.id < 3) & (df.id != 2),
        F.when(df.id > 1, 1).otherwise(0),
        F.struct("id", "name"),
        F.array("id")[0],
        F.create_map("id", "name")[1],
        F.struct("id").id,
        F.lag("id").over(w),
        F.rank().over(w),
        F.sum("id").over(w.rowsBetween(-1, 1)),
        F.first("id", True).over(w),
        F.nth_value("id", 2, True).over(w),
        F.coalesce("name", F.lit("?")),
        F.round("pay"),
        F.log("pay"),
        F.trim("name"),
        F.split("name", "n"),
    ]
    print(*df.select(columns).columns, sep="\n")
    print(
        df.groupBy("team")
        .agg(F.count("*"), F.countDistinct("id"), F.mean("id"), F.first("id"))
        .columns
    )
    print(df.groupBy("team").agg({"*": "count", "pay": "mean"}).columns, df.groupBy().sum().columns)


def case_ordinals(spark, env):
    df = staff(spark)
    dump(df.groupBy(3).count().orderBy(-2, 1), ordered=True)
    dump(df.select("id").orderBy(F.lit(1), F.desc("id")), ordered=True)


def case_streams_refuse_batch_actions(spark, env):
    try:
        spark.readStream.format("rate").load().collect()
    except Exception as error:
        print(type(error).__name__)


def case_an_interrupt_stops_only_its_tag(spark, env):
    outcome = []

    def run():
        spark.addTag("slow")
        fails(lambda: spark.range(10**11).select(F.max(F.xxhash64("id"))).collect())
        outcome.append("ended")

    thread = threading.Thread(target=run)
    thread.start()
    time.sleep(1)
    while not spark.interruptTag("slow"):
        assert spark.interruptTag("other") == []
        time.sleep(0.05)
    thread.join()
    print(outcome, spark.range(3).count())


def case_stream_listeners_and_progress(spark, env):
    events, ended = [], threading.Event()

    class Listener(StreamingQueryListener):
        def onQueryStarted(self, event):
            events.append(("started", event.name))

        def onQueryProgress(self, event):
            events.append(("progress", event.progress.batchId, event.progress.numInputRows))

        def onQueryTerminated(self, event):
            events.append(("ended", event.exception))
            ended.set()

    listener = Listener()
    spark.streams.addListener(listener)
    env.write("in/1.csv", "1", "2")
    rows = spark.readStream.schema("n int").csv(env.path("in"))
    query = (
        rows.writeStream.format("memory").queryName("numbers").trigger(availableNow=True).start()
    )
    query.awaitTermination()
    ended.wait(30)
    spark.streams.removeListener(listener)
    print(
        sorted(events),
        query.lastProgress["sources"][0]["numInputRows"],
        query.status["isTriggerActive"],
    )


def case_a_failed_stream_says_why(spark, env):
    env.write("in/1.csv", "0")
    rows = spark.readStream.schema("n int").csv(env.path("in")).select((1 / F.col("n")).alias("q"))
    query = rows.writeStream.format("memory").queryName("failing").start()
    fails(query.awaitTermination)
    print("DIVIDE_BY_ZERO" in str(query.exception()), query.isActive)


def case_everyday_idioms(spark, env):
    df = staff(spark)
    print(
        df.first(),
        df.head(0),
        df.isEmpty(),
        df.dtypes,
        repr(df),
        df.toDF("a", "b", "c", "d").columns,
    )
    dump(
        df.select(df.colRegex("`(id|pay)`"))
        .withColumnsRenamed({"id": "n"})
        .replace({30.5: 1.0, 12: None})
    )
    dump(df.fillna({"pay": 1}).fillna({"name": 5}).fillna(True).dropna(how="all", subset=["team"]))
    dump(df.groupBy("team").pivot("name", ["ann", "cy"]).agg(F.sum("pay"), F.count("id")))
    dump(
        df.select(
            F.explode(F.create_map("id", "name")).alias("k", "v"),
            F.from_json(F.lit('{"a":1}'), T.StructType.fromDDL("a int")),
        )
    )
    dump(df.select(F.struct("*").alias("s")).select("s.*").selectExpr("* except (pay)"))
    dump(
        df.select(
            F.transform(
                F.array("id"), lambda x: F.aggregate(F.array(x), F.lit(0), lambda s, y: s + y + x)
            )
        )
    )
    dump(df.agg(F.count(df["*"]), F.count(F.col("*")), F.approx_count_distinct("id", 0.1)))
    dump(df.withColumn("a.b", F.lit(1)).select(df.id, F.col("`a.b`")).drop("a.b", "nothing"))
    dump(df.repartitionById(2, "id").select("id", F.spark_partition_id()))
    print(sum(part.count() for part in spark.range(1000).randomSplit([1.0, 2.0, 0.3], 7)))
    df.describe().show()
    df.summary("count", "50%").show(vertical=True)
