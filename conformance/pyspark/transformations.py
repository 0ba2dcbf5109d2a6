"""The methods that make one DataFrame of others."""

from frames import bags, staff, teams
from pyspark.sql import functions as F
from support import dump, fails, flights


def case_column_access(spark, env):
    df = staff(spark)
    dump(df.select(df.age, df["name"], df[0], (df.age + 1) * 2, df.name.isNull()))


def case_agg(spark, env):
    dump(staff(spark).agg(F.min("age"), F.countDistinct("team"), F.sum("pay").alias("total")))
    dump(staff(spark).agg({"age": "max"}))


def case_alias(spark, env):
    df = staff(spark)
    pairs = df.alias("a").join(df.alias("b"), F.col("a.age") > F.col("b.age"))
    dump(pairs.select("a.name", "b.name"))


def case_coalesce(spark, env):
    df = spark.range(0, 20, 1, 4).coalesce(1)
    print(df.count(), df.select(F.spark_partition_id()).distinct().count())


def case_colRegex(spark, env):
    df = staff(spark)
    dump(df.select(df.colRegex("`(name|team)?+.+`")))
    print(df.select(df.colRegex("`.*a.e`")).columns)


def case_crossJoin(spark, env):
    dump(staff(spark).where("id < 3").select("name").crossJoin(teams(spark)))


def case_cube(spark, env):
    df = staff(spark)
    dump(df.cube("team", df.age).agg(F.count("*"), F.grouping_id(), F.grouping("team")))


def case_distinct(spark, env):
    dump(bags(spark)[0].distinct())


def case_drop(spark, env):
    left, right = staff(spark), teams(spark)
    print(left.drop("age", "PAY", "absent").columns)
    dump(left.join(right, left.team == right.team).drop(right.team).drop("pay"))


def case_dropDuplicates(spark, env):
    dump(bags(spark)[0].dropDuplicates())
    dump(staff(spark).dropDuplicates(["team", "age"]).select("team", "age"))


def case_drop_duplicates(spark, env):
    kept = staff(spark).drop_duplicates(["team"])
    print(kept.columns, kept.count(), set(kept.collect()) <= set(staff(spark).collect()))


def case_dropna(spark, env):
    df = staff(spark)
    for options in [{}, {"how": "all", "subset": ["age", "pay"]}, {"thresh": 4}]:
        dump(df.dropna(**options).select("id"))
    print(spark.createDataFrame([(float("nan"),), (1.0,)], "x double").dropna().collect())


def case_exceptAll(spark, env):
    left, right = bags(spark)
    dump(left.exceptAll(right))


def case_fillna(spark, env):
    df = staff(spark)
    dump(df.fillna(7.9))
    dump(df.fillna("?", subset=["team", "age"]))
    dump(df.fillna({"age": 0, "name": "无名"}))


def case_filter(spark, env):
    df = staff(spark)
    dump(df.filter((df.age > 30) & ~df.name.startswith("T") | df.team.isNull()))
    dump(df.filter("age BETWEEN 29 AND 34 AND name LIKE '%i'"))


def case_groupBy(spark, env):
    df = staff(spark)
    dump(df.groupBy().avg())
    dump(df.groupBy("team").agg({"age": "mean"}))
    dump(df.groupBy(["team", df.age]).count())
    for shortcut in ["sum", "min", "max", "mean"]:
        dump(getattr(df.groupby(df.team), shortcut)("age", "pay"))
    dump(df.groupBy("age").pivot("team").count())


def case_hint(spark, env):
    for name in ["broadcast", "merge", "shuffle_hash", "no_such_hint"]:
        print(name, staff(spark).join(teams(spark).hint(name), "team").count())
    print(staff(spark).hint("repartition", 3, "team").count())


def case_intersect(spark, env):
    left, right = bags(spark)
    dump(left.intersect(right))


def case_intersectAll(spark, env):
    left, right = bags(spark)
    dump(left.intersectAll(right))


def case_join(spark, env):
    left, right = staff(spark).select("id", "team"), teams(spark)
    for how in ["inner", "left", "right", "full", "semi", "anti"]:
        print(how)
        dump(left.join(right, "team", how))
    dump(left.join(right, [left.team.eqNullSafe(right.team), left.id > right.floor]))
    fails(lambda: left.join(right, left.team == right.team).select("team").collect())


def case_limit(spark, env):
    dump(staff(spark).orderBy("id").limit(2), ordered=True)
    print(flights(spark, env).limit(7).count(), staff(spark).limit(0).count())


def case_mapInPandas(spark, env):
    def adults(batches):
        for batch in batches:
            yield batch[batch.age > 30][["id", "name"]]

    dump(staff(spark).mapInPandas(adults, "id int, name string"))


def case_orderBy(spark, env):
    df = staff(spark)
    for result in [
        df.orderBy(F.desc("age"), "name"),
        df.orderBy(["age", "id"], ascending=[1, 0]),
        df.orderBy(df.pay.asc_nulls_last(), df.id),
    ]:
        print([row.id for row in result.select("id").collect()])


def case_randomSplit(spark, env):
    train, test = spark.range(10_000).randomSplit([3.0, 1.0], seed=5)
    print(train.count() + test.count(), train.intersect(test).count(), 7200 < train.count() < 7800)


def case_repartition(spark, env):
    df = staff(spark).repartition(3, "team").withColumn("part", F.spark_partition_id())
    dump(df.groupBy("team").agg(F.countDistinct("part"), F.max("part") < 3))
    print(staff(spark).repartition(4).count(), staff(spark).repartition("age").count())


def case_repartitionByRange(spark, env):
    df = spark.range(300).repartitionByRange(3, "id").withColumn("part", F.spark_partition_id())
    parts = [row.part for row in sorted(df.collect())]
    print(len(parts), parts == sorted(parts), max(parts) < 3)


def case_replace(spark, env):
    df = staff(spark)
    dump(df.replace(34, 35))
    dump(df.replace(["ops", "Mei"], ["运维", "M"], "team"))
    dump(df.replace({"lab": None}))


def case_rollup(spark, env):
    dump(staff(spark).rollup("team", "age").sum("pay"))


def case_sample(spark, env):
    df = spark.range(20_000)
    tenth = df.sample(0.1, seed=3)
    print(1700 < tenth.count() < 2300, sorted(tenth.collect()) == sorted(tenth.collect()))
    print(38_000 < df.sample(True, 2.0, 3).count() < 42_000, df.sample(1.0).count())


def case_sampleBy(spark, env):
    df = spark.range(30_000).withColumn("k", F.col("id") % 3)
    counts = dict(df.sampleBy("k", {0: 1.0, 1: 0.2}, seed=1).groupBy("k").count().collect())
    print(sorted(counts), counts[0], 1700 < counts[1] < 2300)


def case_select(spark, env):
    df = staff(spark).where("id < 3")
    dump(df.select("*", F.upper("name"), (df.pay / 4).cast("int"), F.lit(None), -df.age))
    dump(df.select(F.struct("id", "team").alias("s")).select("s.*"))
    fails(lambda: df.select("salary").collect())


def case_selectExpr(spark, env):
    dump(staff(spark).selectExpr("id * 2", "nvl(age, 0) AS age", "if(pay > 5000, 'hi', 'lo')"))


def case_sort(spark, env):
    df = staff(spark)
    for result in [df.sort("name", ascending=False), df.sort(F.asc("team"), df.id.desc())]:
        print([row.id for row in result.collect()])


def case_sortWithinPartitions(spark, env):
    df = staff(spark).repartition(1).sortWithinPartitions("id", ascending=False)
    print([row.id for row in df.collect()])


def case_subtract(spark, env):
    left, right = bags(spark)
    dump(left.subtract(right))


def case_toDF(spark, env):
    dump(teams(spark).toDF("部门", "楼层"))


def case_transform(spark, env):
    def with_rise(df, share):
        return df.withColumn("pay", df.pay * (1 + share))

    dump(staff(spark).transform(with_rise, 0.5).transform(lambda df: df.select("id", "pay")))


def case_union(spark, env):
    left, right = bags(spark)
    dump(left.union(right.selectExpr("k AS other", "v + 0.5")))
    fails(lambda: left.union(staff(spark)).collect())


def case_unionAll(spark, env):
    left, right = bags(spark)
    dump(left.unionAll(right))


def case_unionByName(spark, env):
    df = teams(spark)
    dump(df.unionByName(df.select("floor", "team")))
    dump(df.unionByName(staff(spark).select("id", "team"), allowMissingColumns=True))


def case_where(spark, env):
    df = staff(spark)
    dump(df.where(df.age != 34))
    dump(df.select("id").where("team = 'lab'"))


def case_withColumn(spark, env):
    band = F.when(F.col("age") < 30, "junior").when(F.col("age") >= 30, "senior").otherwise("?")
    dump(staff(spark).withColumn("band", band).withColumn("AGE", F.col("age") + 1))
    fails(lambda: staff(spark).withColumn("x", F.col("id") / 0).collect())
    fails(lambda: staff(spark).withColumn("x", F.col("name").cast("int")).collect())


def case_withColumnRenamed(spark, env):
    dump(teams(spark).withColumnRenamed("floor", "楼 层").withColumnRenamed("absent", "x"))


def case_withWatermark(spark, env):
    df = staff(spark).select(F.timestamp_seconds("id").alias("at"))
    dump(df.withWatermark("at", "1 second").groupBy(F.window("at", "4 seconds")).count())
