"""The ways in which classic scripts begin and end."""

import warnings

from pyspark import SparkConf, SparkContext
from pyspark.sql import HiveContext, SparkSession, SQLContext

warnings.simplefilter("ignore", FutureWarning)

conf = SparkConf().setMaster("local[3]").setAppName("payroll").set("spark.shop.region", "south")
sc = SparkContext(conf=conf)
sc.setLogLevel("error")
print(sc.master, sc.appName, sc.defaultParallelism, sc.getConf().get("spark.shop.region"))
print(sc is SparkContext.getOrCreate(), sc.version.startswith("4.1"))
try:
    SparkContext("local", "second")
except ValueError:
    print("one context at a time")

spark = SparkSession(sc)
print(isinstance(spark, SparkSession), spark.sparkContext is sc)
print(spark.conf.get("spark.shop.region"), spark is SparkSession.getActiveSession())
again = SparkSession.builder.config("spark.shop.till", 7).getOrCreate()
print(again is spark, spark.conf.get("spark.shop.till"))

old = SQLContext(sc)
old.createDataFrame([(1, "Mei"), (2, "Kofi")], ["id", "name"]).createOrReplaceTempView("staff")
old.sql("SELECT * FROM staff WHERE id > 1").show()
print(old.tableNames(), issubclass(HiveContext, SQLContext))

other = spark.newSession()
print(other.catalog.tableExists("staff"), other.conf.get("spark.shop.region"))
print(other.createDataFrame(sc.range(3).map(lambda n: (n,)), "n long").collect())

sc._jsc.hadoopConfiguration().set("shop.key", "value")
print(sc._jsc.hadoopConfiguration().get("shop.key"))
sc.setJobGroup("a, b", "counts")
print(spark.range(4).count(), sc.getLocalProperty("spark.jobGroup.id"))
spark.stop()

with SparkSession.builder.master("local").appName("next").getOrCreate() as spark:
    sc = spark.sparkContext
    print(sc.master, sc.appName, sc.defaultParallelism, spark.catalog.tableExists("staff"))
    sc.setCheckpointDir("checkpoints")
    print(spark.range(5).checkpoint().count())

SparkSession.builder.master("local").enableHiveSupport()
