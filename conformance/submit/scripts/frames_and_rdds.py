"""From DataFrames to RDDs and back."""

import datetime as dt
from collections import namedtuple
from decimal import Decimal

from pyspark import RDD
from pyspark.sql import Row, SparkSession
from pyspark.sql import functions as F
from pyspark.sql import types as T

spark = SparkSession.builder.master("local[2]").getOrCreate()
sc = spark.sparkContext


def dump(df):
    print(df.schema.simpleString(), df.collect())


def fails(action):
    try:
        action()
    except Exception:
        print("fails")


Point = namedtuple("Point", "x y")
pairs = sc.parallelize([("b", 2), ("a", None), ("c", 3)])
for rdd in pairs, pairs.map(lambda pair: pair):
    dump(rdd.toDF())
    dump(rdd.toDF(["key"]))
    dump(rdd.toDF("key string, n int"))
    dump(spark.createDataFrame(rdd, ("key", "n")))
    dump(rdd.map(lambda pair: Row(key=pair[0], at=Point(1, 2.5))).toDF())
    dump(rdd.map(lambda pair: {"z": pair[1], "a": [pair[0]], "m": {1: "x"}}).toDF())
    dump(spark.createDataFrame(rdd.keys(), T.StringType()))
    dump(rdd.keys().toDF("string"))
    fails(lambda: rdd.toDF("key int, n int").collect())
    fails(lambda: rdd.keys().toDF())
dump(sc.parallelize([(None, 1), ("x", None)]).toDF(["a", "b"]))
dump(spark.createDataFrame(sc.emptyRDD(), "a int, b string"))
fails(lambda: sc.emptyRDD().toDF())

when = dt.datetime(2024, 2, 29, 12, 30, 1, 5)
typed = spark.createDataFrame(
    [
        (1, Decimal("1.50"), when.date(), when, b"\x01", [1, None], {"k": 2}, (3, "é")),
        (2,) + (None,) * 7,
    ],
    "id int, d decimal(5,2), day date, at timestamp, b binary, a array<int>, m map<string,int>,"
    " s struct<n:int,t:string>",
)
print(isinstance(typed.rdd, RDD), typed.rdd.collect())
print(typed.rdd.map(lambda row: row.asDict(True)).collect())
dump(spark.createDataFrame(typed.rdd, typed.schema))
dump(spark.createDataFrame(typed.rdd.filter(lambda row: row.id == 1), typed.schema))
print(typed.drop("at").toJSON().collect())
print(typed.select("id", "s").toJSON().map(len).collect(), typed.toJSON().count())
print(typed.select("id", "id").rdd.flatMap(list).collect(), typed.rdd.isEmpty())

numbers = spark.range(0, 10, 1, 4)
print(numbers.rdd.getNumPartitions(), numbers.rdd.map(lambda row: row.id).glom().collect())
print(numbers.where("id = 4").rdd.glom().map(len).collect())
print(numbers.repartition(20).rdd.getNumPartitions(), numbers.coalesce(1).rdd.getNumPartitions())
print(numbers.orderBy(F.desc("id")).rdd.zipWithIndex().map(lambda p: (p[0].id, p[1])).collect())
dump(numbers.rdd.map(lambda row: (row.id % 3, row.id)).sortBy(lambda pair: pair).toDF(["k", "v"]))
print(numbers.where("id < 0").rdd.map(str).collect(), numbers.rdd.map(str).first())

documents = sc.parallelize(['{"a": 1,\n "b": {"c": [1, 2]}}', '[{"a": 2}, {"a": 3}]', {"a": 4}])
dump(spark.read.json(documents))
dump(spark.read.schema("a string").json(documents, multiLine=True))
dump(spark.read.json(typed.select("id", "s").toJSON()))
dump(spark.read.csv(sc.parallelize(["n,s", "1,x", '2,"y,z"'], 3), header=True, inferSchema=True))

seen = sc.accumulator(0)
numbers.foreach(lambda row: seen.add(row.id))
numbers.foreachPartition(lambda rows: seen.add(100))
print(seen.value)
names = sc.broadcast({1: "one"})
dump(numbers.limit(2).select(F.udf(lambda n: names.value.get(n))("id").alias("name")))
