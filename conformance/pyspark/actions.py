"""A DataFrame's actions, statistics and properties."""

import datetime as dt
import json
from pathlib import Path

from frames import games, rounded, staff, teams
from pyspark import StorageLevel
from pyspark.sql import functions as F
from support import airports, birdstrikes, captured, dump, flights


def case_approxQuantile(spark, env):
    print(staff(spark).approxQuantile(["age", "pay"], [0.0, 0.5, 1.0], 0))
    (median,) = spark.range(10_000).approxQuantile("id", [0.5], 0.01)
    print(abs(median - 5000) <= 101)


def case_collect(spark, env):
    rows = staff(spark).orderBy("id").collect()
    print(rows, rows[0].name, rows[1]["pay"], rows[2].asDict(), sep="\n")


def case_corr(spark, env):
    print(round(flights(spark, env).corr("delay", "distance"), 8))
    print(round(staff(spark).corr("age", "pay", "pearson"), 8))


def case_count(spark, env):
    df = flights(spark, env)
    print(df.count(), df.where("delay > 600").count(), df.where("false").count())


def case_cov(spark, env):
    print(round(flights(spark, env).cov("delay", "distance"), 4))
    print(round(staff(spark).cov("age", "pay"), 4))


def case_crosstab(spark, env):
    df = staff(spark).crosstab("team", "age")
    dump(df.select(sorted(df.columns)))


def case_describe(spark, env):
    print(staff(spark).describe().dtypes)
    rounded(staff(spark).describe().collect())
    staff(spark).where("id < 3").describe(["age"]).where("summary <> 'stddev'").show()


def case_explain(spark, env):
    df = staff(spark).groupBy("team").count()
    print("Physical Plan" in captured(df.explain))
    print("Logical Plan" in captured(lambda: df.explain(True)))
    for mode in ["simple", "extended", "codegen", "cost", "formatted"]:
        print(mode, bool(captured(lambda mode=mode: df.explain(mode=mode)).strip()))


def case_first(spark, env):
    print(staff(spark).orderBy(F.desc("pay")).first(), staff(spark).where("id > 9").first())


def case_foreach(spark, env):
    folder = env.tmp
    staff(spark).foreach(lambda row: (folder / f"{row.id}-{row.team}.seen").touch())
    print(sorted(p.name for p in folder.glob("*.seen")))


def case_foreachPartition(spark, env):
    log = env.tmp / "log"

    def append(rows):
        with log.open("a") as out:
            out.write("".join(f"{row.id}\n" for row in rows))

    staff(spark).repartition(2).foreachPartition(append)
    print(sorted(log.read_text().split()))


def case_freqItems(spark, env):
    df = birdstrikes(spark, env).freqItems(["Time of day", "Phase of flight"], 0.4)
    row = df.first()
    print(df.dtypes, "Day" in row[0], "Approach" in row[1])


def case_head(spark, env):
    df = staff(spark).orderBy("id")
    print(df.head(), df.head(1), df.head(0), len(df.head(99)))


def case_inputFiles(spark, env):
    both = flights(spark, env).crossJoin(airports(spark, env))
    print(sorted(Path(f).name for f in both.inputFiles()), staff(spark).inputFiles())


def case_isLocal(spark, env):
    print(spark.sql("SHOW TABLES").isLocal(), flights(spark, env).isLocal())


def case_printSchema(spark, env):
    df = spark.sql("SELECT 1 AS `编号`, array(named_struct('a', 1.5, 'm', map('k', NULL))) AS xs")
    df.printSchema()
    df.printSchema(1)


def case_sameSemantics(spark, env):
    df = spark.range(9)
    twice = df.withColumn("x", df.id * 2)
    print(twice.sameSemantics(df.withColumn("y", df.id * 2)))
    print(twice.sameSemantics(df.withColumn("x", df.id * 3)))


def case_semanticHash(spark, env):
    a, b, c = (spark.range(9).selectExpr(e) for e in ["id AS a", "id AS b", "id + 1 AS a"])
    print(a.semanticHash() == b.semanticHash(), a.semanticHash() == c.semanticHash())


def case_show(spark, env):
    staff(spark).orderBy("id").show()
    spark.range(25).orderBy("id").selectExpr("id", "repeat('ab', id) AS text").show()
    staff(spark).orderBy("id").show(1)


def case_show_chinese(spark, env):
    games(spark).show()
    games(spark).show(truncate=False)
    games(spark).show(2, truncate=5)
    games(spark).show(truncate=2)


def case_show_vertical(spark, env):
    games(spark).show(2, vertical=True)
    games(spark).where("false").show(vertical=True)


def case_summary(spark, env):
    df = staff(spark).select("age", "pay")
    rounded(df.summary().collect())
    rounded(df.summary("max", "90%", "count").collect())


def case_tail(spark, env):
    print(staff(spark).orderBy("id").tail(2), spark.range(3).tail(9))


def case_take(spark, env):
    print(staff(spark).orderBy("id").take(2))


def case_toLocalIterator(spark, env):
    df = spark.range(50_000).orderBy(F.desc("id"))
    print(sum(row.id for row in df.toLocalIterator()), next(df.toLocalIterator(True)))


def case_toPandas(spark, env):
    extra = {
        "day": F.lit(dt.date(2024, 2, 29)),
        "at": F.timestamp_seconds("id"),
        "xs": F.array("id"),
    }
    pdf = staff(spark).withColumns(extra).orderBy("id").toPandas()
    print([dtype.kind for dtype in pdf.dtypes], pdf.to_csv(index=False), sep="\n")


def case_toPandas_large(spark, env):
    pdf = flights(spark, env).where("month(date) = 3").toPandas()
    print(pdf.shape, pdf.delay.sum(), pdf.origin.nunique(), pdf.date.max())


def case_columns(spark, env):
    print(games(spark).columns, staff(spark).join(teams(spark), "team").columns)


def case_dtypes(spark, env):
    print(airports(spark, env).dtypes, staff(spark).groupBy("team").sum().dtypes)


def case_isStreaming(spark, env):
    stream = spark.readStream.schema("id int").json(str(env.tmp))
    print(staff(spark).isStreaming, stream.isStreaming, stream.where("id > 0").isStreaming)


def case_na(spark, env):
    df = staff(spark)
    dump(df.na.drop(subset="name").na.fill(50).na.replace(["Mei", "Kofi"], ["M", "K"], "name"))


def case_schema(spark, env):
    df = staff(spark).groupBy("team").agg(F.count("*").alias("n"), F.collect_list("age"))
    print(json.dumps([(f.name, f.dataType.jsonValue(), f.nullable) for f in df.schema]))


def case_stat(spark, env):
    stat = spark.range(1, 101).selectExpr("id", "id * id AS sq", "id % 2 AS odd").stat
    print(round(stat.corr("id", "sq"), 8), round(stat.cov("id", "sq"), 4))
    print(stat.approxQuantile("sq", [0.25], 0), stat.crosstab("odd", "odd").count())
    print(sorted(stat.freqItems(["odd"], 0.3).first()[0]), stat.sampleBy("odd", {1: 1.0}).count())


def case_storageLevel(spark, env):
    df = spark.range(17)
    print(df.storageLevel, df.persist(StorageLevel.MEMORY_ONLY).storageLevel, sep="\n")
    print(df.unpersist().storageLevel)
