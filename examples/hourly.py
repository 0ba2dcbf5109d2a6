"""Visits to each page by the hour. Run it with bin/mullion submit examples/hourly.py."""

from pyspark.sql import SparkSession
from pyspark.sql.functions import window

spark = SparkSession.builder.appName("hourly").getOrCreate()
visits = spark.read.csv("examples/visits.csv", header=True, inferSchema=True)
hourly = visits.groupBy(window("time", "1 hour"), "page").count()
hourly.select("window.start", "page", "count").orderBy("start", "page").show()
