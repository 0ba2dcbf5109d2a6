"""Fills in Spark's answers in triggers.json. It needs PySpark 4.1.2."""

import json
import os
import tempfile
from pathlib import Path

from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

FILE = Path(__file__).with_name("triggers.json")
DELAYS = {"a": "5 minutes", "b": "10 minutes"}


def answer(spark, folder, case):
    for name, delay in DELAYS.items():
        reader = spark.readStream.schema("k STRING, t TIMESTAMP, n INT").option(
            "maxFilesPerTrigger", 1
        )
        rows = reader.csv(f"{folder}/{name}")
        rows = rows.where(case.get("where", "true")).withWatermark("t", delay)
        if "dropDuplicates" in case:
            rows = rows.dropDuplicates(case["dropDuplicates"])
        if "within" in case:
            rows = rows.dropDuplicatesWithinWatermark(case["within"])
        rows.createOrReplaceTempView(name)
    triggers = []

    def take(batch, number):
        names = [f"c{i}" for i in range(len(batch.columns))]
        texts = batch.toDF(*names).select([F.col(name).cast("string") for name in names]).collect()
        triggers.append(
            " ".join(
                sorted("[" + ",".join(value or "null" for value in row) + "]" for row in texts)
            )
        )

    writer = spark.sql(case["sql"]).writeStream.outputMode(case["mode"]).trigger(availableNow=True)
    try:
        query = writer.foreachBatch(take).start()
    except AnalysisException as refusal:
        return {"error": refusal.getCondition() or "_"}
    query.awaitTermination()
    return {
        "triggers": triggers,
        "watermarks": [each["eventTime"].get("watermark") for each in query.recentProgress],
    }


recorded = json.loads(FILE.read_text())
builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", False)
session = (
    builder.config("spark.sql.shuffle.partitions", 1)
    .config("spark.sql.session.timeZone", "UTC")
    .getOrCreate()
)
with tempfile.TemporaryDirectory() as root:
    for source, files in recorded["files"].items():
        os.mkdir(f"{root}/{source}")
        for index, lines in enumerate(files):
            Path(f"{root}/{source}/{index}.csv").write_text("\n".join(lines))
            os.utime(f"{root}/{source}/{index}.csv", (index, index))
    for each in recorded["cases"]:
        if "spark" not in each:
            each["spark"] = answer(session, root, each)
            FILE.write_text(json.dumps(recorded, indent=1) + "\n")
