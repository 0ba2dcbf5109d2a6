"""Every kind of Python function, and how its values are converted on the way in and out."""

import datetime as dt
import zipfile
from collections.abc import Iterator
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.errors import PySparkException
from pyspark.sql import Row, Window
from pyspark.sql import functions as F
from pyspark.sql.functions import AnalyzeResult, arrow_udf, arrow_udtf, pandas_udf, udf, udtf
from pyspark.sql.types import StructType
from pyspark.sql.udtf import (
    OrderingColumn,
    PartitioningColumn,
    SelectedColumn,
    SkipRestOfInputTableException,
)
from support import dump

ALL_TYPES = """
SELECT 1Y y, 2S s, 3 i, 4L l, 1.5F f, 2.5D d, true b, 'é' t, X'01' raw, 1.50 dec, DATE'2024-02-29' day,
  TIMESTAMP_NTZ'2024-02-29 01:02:03.5' ntz, INTERVAL 90 MINUTES span, array(1, 2) xs, map('k', 1) m,
  from_json('{"a": 1, "b": ["z"]}', 'a int, b array<string>') st
UNION ALL SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
"""


def pairs(spark):
    rows = [("a", 1), ("a", 2), ("b", 3), ("b", None), (None, 5)]
    return spark.createDataFrame(rows, "k string, v int")


def attempt(label, action, *words):
    try:
        print(label, action())
    except PySparkException as error:
        print(label, "fails", *[word in str(error) for word in words])


def case_plain_functions_see_every_type(spark, env):
    df = spark.sql(ALL_TYPES)
    for arrow in False, True:
        dump(df.select([udf(repr, useArrow=arrow)(name).alias(name) for name in df.columns]))


def case_every_type_comes_back(spark, env):
    df = spark.sql(ALL_TYPES)
    for make in udf, pandas_udf, arrow_udf:
        dump(df.select([make(lambda x: x, f.dataType)(f.name).alias(f.name) for f in df.schema]))
    dump(df.mapInPandas(lambda frames: frames, df.schema))
    dump(df.mapInArrow(lambda batches: batches, df.schema))
    dump(df.groupBy("i").applyInPandas(lambda group: group, df.schema))
    dump(df.groupBy("i").applyInArrow(lambda group: group, df.schema))


def case_plain_results_of_other_types(spark, env):
    values = [
        True,
        1,
        300,
        2**40,
        2**70,
        1.5,
        1e10,
        "7",
        b"x",
        Decimal("1.255"),
        [1, "a"],
        {"a": 1},
    ]
    ids = spark.range(len(values), numPartitions=1)
    for (
        kind
    ) in "boolean tinyint int bigint double binary decimal(4,2) array<int> map<string,int>".split():
        print(kind, [row[0] for row in ids.select(udf(lambda i: values[i], kind)("id")).collect()])
    print([row[0] for row in ids.where("id <> 8").select(udf(lambda i: values[i])("id")).collect()])


def case_plain_results_as_structs(spark, env):
    for value in (1, "x"), [1, 2], {"b": "x"}, Row(b="x", a=1), (1,), 5:
        call = udf(lambda value=value: value, "a int, b string")()
        attempt(repr(value), spark.range(1).select(call.alias("s")).collect)


def case_arrow_results_of_other_types(spark, env):
    for value, kind in ("7", "int"), (7, "string"), (1, "double"), (300, "tinyint"), ("x", "int"):
        call = udf(lambda i, value=value: value, kind, useArrow=True)("id")
        attempt(f"{value!r} {kind}", spark.range(1).select(call.alias("v")).collect)


def case_pandas_results_of_other_types(spark, env):
    results = [
        (pd.Series([1.0, None]), "int"),
        (pd.Series([1.5, 2.0]), "int"),
        (pd.Series([300, 1]), "tinyint"),
        (pd.Series([1, 2]), "double"),
        (pd.Series(["1", "2"]), "int"),
        (pd.Series([1, 2]), "string"),
        (pd.Series([1, None], dtype="Int64"), "long"),
        (pd.Series(["a", "b"], dtype="category"), "string"),
        (pd.Series(["a", float("nan")]), "string"),
        (pd.Series([None, None]), "date"),
        (pd.Series([float("nan"), 1.0]), "double"),
        (pd.Series(pd.to_datetime(["2024-01-01", None])), "date"),
        (pd.Series([1, 0]), "boolean"),
        ([1, 2], "int"),
    ]
    for value, kind in results:
        call = pandas_udf(lambda ids, value=value: value, kind)("id")
        rows = spark.range(2, numPartitions=1).select(call.alias("v"))
        attempt(f"{list(value)} {kind}", rows.collect)


def case_timestamps_follow_the_session_zone(spark, env):
    spark.conf.set("spark.sql.session.timeZone", "America/New_York")
    df = spark.sql(
        "SELECT TIMESTAMP'2024-07-01 12:00:00' t, array(TIMESTAMP'2024-01-01 12:00:00') ts"
    )
    later = pandas_udf(lambda t: t + pd.Timedelta(hours=1), "timestamp")("t")
    shown = pandas_udf(lambda t: t.map(str), "string")
    first = pandas_udf(lambda ts: ts.map(lambda each: str(each[0])), "string")("ts")
    kind = arrow_udf(lambda t: pa.array([str(t.type)]), "string")("t")
    same = udf(lambda t: t, "timestamp")("t") == F.col("t")
    dump(df.select(later.cast("string"), shown("t"), first, kind, same).toDF(*"abcde"))


def case_groups_get_the_dtypes_of_their_own_rows(spark, env):
    def describe(key, group):
        return pd.DataFrame([(repr(key), str(group.v.dtype), str(list(group.index)))])

    schema = "key string, dtype string, idx string"
    dump(pairs(spark).groupBy("k").applyInPandas(describe, schema))
    dump(pairs(spark).groupBy("v", F.lit(1.5)).applyInPandas(describe, schema))
    dump(pairs(spark).groupBy().applyInPandas(describe, schema))
    dtype = pandas_udf(lambda v: str(v.dtype), "string", F.PandasUDFType.GROUPED_AGG)
    dump(pairs(spark).groupBy("k").agg(dtype("v").alias("dtype")))


def case_groups_may_give_nothing(spark, env):
    def keep(group):
        return group if len(group) == 1 else pd.DataFrame()

    dump(pairs(spark).groupBy("k").applyInPandas(keep, "k string, v int"))
    dump(pairs(spark).where("v > 9").groupBy().applyInPandas(keep, "k string, v int"))


def case_many_small_groups(spark, env):
    df = spark.range(3000).select((F.col("id") % 1000).alias("k"), "id")
    firsts = df.groupBy("k").applyInPandas(lambda g: g.nlargest(1, "id"), "k long, id long")
    dump(firsts.agg(F.count("*"), F.sum("id"), F.sum(F.col("id") - F.col("k"))))


def case_groups_as_iterators_and_tables(spark, env):
    def frames(key: tuple, parts: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        yield pd.DataFrame({"k": [key[0]], "n": [sum(map(len, parts))]})

    def batches(parts: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        yield from parts

    def table(key, group):
        return pa.table({"n": [len(group)], "k": pa.array([key[0].as_py()], pa.string())})

    groups = pairs(spark).groupBy("k")
    dump(groups.applyInPandas(frames, "k string, n long"))
    dump(groups.applyInArrow(batches, "k string, v int"))
    dump(groups.applyInArrow(table, "k string, n long"))
    attempt("types", groups.applyInArrow(table, "k string, n int").collect, "RESULT_COLUMN_TYPES")


def case_cogroups(spark, env):
    other = spark.createDataFrame([("b", 1.5), ("c", 2.5), (None, 3.5)], "k string, w double")
    both = pairs(spark).groupBy("k").cogroup(other.groupBy("k"))

    def frames(key, left, right):
        return pd.DataFrame([(key[0], f"{left.v.tolist()} {left.v.dtype}", str(right.w.tolist()))])

    def tables(left, right):
        return pa.table({"l": [len(left)], "r": [str(right.column_names)]})

    dump(both.applyInPandas(frames, "k string, l string, r string"))
    dump(both.applyInArrow(tables, "l long, r string"))
    own = pairs(spark)
    dump(own.groupBy("k").cogroup(own.groupBy("k")).applyInArrow(tables, "l long, r string"))


def case_aggregates(spark, env):
    @pandas_udf("string")
    def listed(v: pd.Series, w: pd.Series) -> str:
        return f"{sorted(v.dropna().astype(int))} {w.sum()}"

    @arrow_udf("long")
    def total(v: pa.Array) -> int:
        return pc.sum(v)

    df = pairs(spark)
    dump(df.groupBy("k").agg(listed(w=F.lit(1), v="v")))
    dump(df.groupBy("k").agg(total("v")))
    order = Window.orderBy("v")
    frames = [order, order.rowsBetween(1, 2), order.rangeBetween(-1, 1), Window.partitionBy("k")]
    dump(
        df.select(
            "v", *[listed("v", F.lit(1)).over(w).alias(f"w{i}") for i, w in enumerate(frames)]
        )
    )
    dump(df.select("v", total("v").over(order).alias("running")))


def case_iterators_see_a_whole_partition(spark, env):
    @pandas_udf("long")
    def running(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
        seen = 0
        for batch in batches:
            yield batch * 0 + seen
            seen += len(batch)

    @arrow_udf("long")
    def added(batches: Iterator[tuple[pa.Array, pa.Array]]) -> Iterator[pa.Array]:
        yield pa.concat_arrays([pc.add(a, b) for a, b in batches])

    def sizes(batches):
        yield pd.DataFrame({"sizes": [[len(batch) for batch in batches]]})

    df = spark.range(50_000, numPartitions=2)
    dump(df.groupBy(running("id").alias("seen")).count())
    dump(df.where(running("id") > 10_000).agg(F.count("*")))
    dump(df.agg(F.sum(added("id", running("id")))))
    dump(df.mapInPandas(sizes, "sizes array<int>"))
    dump(df.where("id < 0").mapInPandas(sizes, "sizes array<int>"))
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", 2)
    dump(spark.range(5, numPartitions=1).mapInPandas(sizes, "sizes array<int>"))


def case_iterators_that_miscount(spark, env):
    def short(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
        return (batch[1:] for batch in batches)

    def lazy(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
        yield next(batches)

    df = spark.range(25_000, numPartitions=1)
    attempt("short", df.select(pandas_udf(short, "long")("id")).collect, "RESULT_ROWS_MISMATCH")
    attempt("lazy", df.select(pandas_udf(lazy, "long")("id")).collect, "INPUT_NOT_FULLY_CONSUMED")
    print(df.mapInPandas(lazy, "id long").count())
    print(spark.range(10**12, numPartitions=1).mapInArrow(lambda rows: rows, "id long").head(2))
    attempt("stop", df.select(udf(lambda i: next(iter([])))("id")).collect, "StopIteration")


def case_named_arguments_and_names(spark, env):
    def isnull(a, b=0):
        return a > b

    function = spark.udf.register("IsBigger", isnull, "boolean")
    dump(spark.sql("SELECT isbigger(b => 1, a => id), IsBigger(id) FROM range(3)"))
    dump(spark.range(3).where(udf(isnull, "boolean")("id")).select(function("id", b=F.lit(1))))
    attempt(
        "twice", lambda: spark.sql("SELECT isbigger(a => 1, a => 2)").collect(), "DUPLICATE_ROUTINE"
    )
    attempt(
        "order", lambda: spark.sql("SELECT isbigger(a => 1, 2)").collect(), "UNEXPECTED_POSITIONAL"
    )


def case_nondeterministic_calls_run_once(spark, env):
    import random

    coin = udf(lambda: random.random(), "double").asNondeterministic()
    df = spark.range(500).select(coin().alias("a"), coin().alias("b"))
    dump(
        df.where("a < 0.5")
        .agg(F.max("a") < 0.5, F.max(F.col("a") == F.col("b")))
        .toDF("low", "same")
    )


def case_table_functions(spark, env):
    class Squares:
        def __init__(self):
            self.calls = 0

        def eval(self, n, step=1):
            self.calls += 1
            yield from ((i, i * i) for i in range(0, n or 0, step))

        def terminate(self):
            yield -1, self.calls

    squares = udtf(Squares, returnType="n int, square int")
    dump(squares(F.lit(3)))
    dump(udtf(Squares, returnType="n int, square int", useArrow=True)(F.lit(5), step=F.lit(2)))
    spark.udtf.register("squares", squares)
    dump(spark.sql("SELECT * FROM squares(step => 2, n => (SELECT 3))"))
    dump(spark.sql("SELECT * FROM range(0, 3, 1, 1), LATERAL squares(id)"))
    attempt(
        "width", udtf(Squares, returnType="n int")(F.lit(1)).collect, "UDTF_RETURN_SCHEMA_MISMATCH"
    )


def case_table_arguments(spark, env):
    @udtf(returnType="k string, vs array<int>")
    class Gather:
        def __init__(self):
            self.key, self.values = None, []

        def eval(self, row, most=9):
            self.key = row.k
            self.values.append(row.v)
            if len(self.values) == most:
                raise SkipRestOfInputTableException

        def terminate(self):
            if self.values:
                yield self.key, self.values

    @arrow_udtf(returnType="n long")
    class Sizes:
        def eval(self, batch):
            yield pa.table({"n": [batch.num_rows * batch.num_columns]})

    df = pairs(spark)
    df.createOrReplaceTempView("pairs")
    spark.udtf.register("gather", Gather)
    dump(Gather(df.asTable().partitionBy("k").orderBy(F.desc("v"))))
    dump(Gather(df.asTable().withSinglePartition().orderBy("v"), most=F.lit(2)))
    dump(spark.sql("SELECT * FROM gather(TABLE(pairs) PARTITION BY k ORDER BY v)"))
    dump(
        spark.sql(
            "SELECT * FROM gather(TABLE(SELECT * FROM pairs) WITH SINGLE PARTITION ORDER BY (k DESC, v))"
        )
    )
    dump(Sizes(df.asTable().partitionBy("k")))


def case_table_functions_that_analyze(spark, env):
    @udtf
    class Echo:
        @staticmethod
        def analyze(*values):
            schema = StructType()
            for value in values:
                schema.add(
                    f"{value.value}_{value.isTable}_{value.isConstantExpression}", value.dataType
                )
            return AnalyzeResult(schema)

        def eval(self, *values):
            yield values

    @udtf
    class Counts:
        def __init__(self, analyzed):
            self.name, self.rows = analyzed.schema.names[0], []

        @staticmethod
        def analyze(table):
            return AnalyzeResult(
                StructType().add("seen", "string"),
                partitionBy=[PartitioningColumn("k")],
                orderBy=[OrderingColumn("v", ascending=False)],
                select=[SelectedColumn("v + 1", "w")],
            )

        def eval(self, row):
            self.rows.append(row.asDict())

        def terminate(self):
            if self.rows:
                yield (f"{self.name} {self.rows}",)

    dump(Echo(F.lit(1) + 1, F.lit("x"), F.lit(dt.date(2024, 1, 1))))
    dump(Echo(spark.range(2).asTable()))
    dump(Counts(pairs(spark).asTable()))


def case_uploads_reach_the_workers(spark, env):
    (env.tmp / "lone.py").write_text("NAME = 'lone'")
    (env.tmp / "note.txt").write_text("note")
    with zipfile.ZipFile(env.tmp / "packed.zip", "w") as packed:
        packed.writestr("packed/__init__.py", "NAME = 'packed'")
    with zipfile.ZipFile(env.tmp / "data.zip", "w") as archive:
        archive.writestr("inner.txt", "inner")

    @udf
    def found():
        from pathlib import Path

        import lone
        import packed
        from pyspark import SparkFiles

        texts = [
            Path(name).read_text()
            for name in (SparkFiles.get("note.txt"), "note.txt", "data/inner.txt")
        ]
        return " ".join([lone.NAME, packed.NAME, *texts])

    attempt("before", spark.range(1).select(found()).collect, "lone")
    spark.addArtifacts(str(env.tmp / "lone.py"), str(env.tmp / "packed.zip"), pyfile=True)
    spark.addArtifacts(str(env.tmp / "note.txt"), file=True)
    spark.addArtifacts(f"{env.tmp}/data.zip#data", archive=True)
    dump(spark.range(1).select(found()))


def case_stream_sinks(spark, env):
    env.write("in/1.csv", "a,1", "b,2")
    env.write("in/2.csv", "c,3")
    log = env.tmp / "log.txt"
    seen = []

    def note(*words):
        with log.open("a") as out:
            print(*words, file=out)

    def batch(rows, number):
        seen.append(number)
        rows.createOrReplaceTempView("fresh")
        note(
            seen, rows.sparkSession.sql("SELECT sum(v) > 0 FROM fresh").first()[0], rows.isStreaming
        )

    class Writer:
        def open(self, partition, number):
            return True

        def process(self, row):
            note(row)

        def close(self, error):
            assert error is None

    def run(sink):
        stream = (
            spark.readStream.schema("k string, v int")
            .option("maxFilesPerTrigger", 1)
            .csv(env.path("in"))
        )
        doubled = stream.withColumn("v", pandas_udf(lambda v: v * 2, "int")("v"))
        sink(doubled.writeStream).trigger(availableNow=True).start().awaitTermination()

    run(lambda writer: writer.foreachBatch(batch))
    run(lambda writer: writer.foreach(Writer()))
    run(lambda writer: writer.foreach(lambda row: note(row.k)))
    print(*sorted(log.read_text().splitlines()), sep="\n")
    attempt(
        "batch",
        lambda: run(lambda writer: writer.foreachBatch(lambda rows, n: 1 / 0)),
        "ZeroDivisionError",
    )
    attempt(
        "row", lambda: run(lambda writer: writer.foreach(lambda row: 1 / 0)), "ZeroDivisionError"
    )


def case_variants(spark, env):
    df = spark.sql("""SELECT parse_json('{"a": [1, "x"]}') v""")
    for arrow in False, True:
        dump(df.select(udf(lambda v: v.toPython()["a"][1], useArrow=arrow)("v")))
        dump(df.select(F.to_json(udf(lambda v: v, "variant", useArrow=arrow)("v")).alias("v")))
    dump(df.select(F.to_json(pandas_udf(lambda v: v, "variant")("v")).alias("v")))


def case_functions_in_every_clause(spark, env):
    plus = udf(lambda n: None if n is None else n + 1, "int")
    twice = pandas_udf(lambda n: n * 2, "int")
    df = pairs(spark)
    dump(df.select(F.when(F.col("v") > 1, twice(plus("v"))).otherwise(plus("v")).alias("n")))
    dump(df.where((F.col("k") == "a") & (plus("v") > 2) & (twice("v") < 9)).select(plus("v")))
    dump(df.alias("l").join(df.alias("r"), plus("l.v") == twice("r.v")).select("l.v", "r.v"))
    dump(df.select("v", F.sum(twice("v")).over(Window.partitionBy(plus("v") % 2)).alias("sum")))
    dump(df.groupBy(plus("v") % 2).agg(F.max(twice("v"))).toDF("odd", "most"))
    dump(df.select(F.explode(udf(lambda n: [n, n], "array<int>")("v"))).distinct())
    dump(df.select(plus("v").alias("n")).cache().where("n > 3"))
