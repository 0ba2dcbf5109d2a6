"""A classic script that gives its first answer, as a line of the statement protocol."""

import json
import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
print(json.dumps({"rows": spark.sql("SELECT 1").collect()}), flush=True)
sys.stdin.read()
spark.stop()
