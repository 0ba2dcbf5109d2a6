"""The queries of interfaces.toml as DataFrame calls, each from the sales to one row."""

from collections.abc import Callable

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F


def fields(sales: DataFrame) -> DataFrame:
    groups = sales.groupBy(F.year("ts"), F.quarter("ts"), F.hour("ts").alias("h"))
    totals = groups.agg(F.count("*").alias("n"), F.sum("price").alias("total"))
    return totals.agg(F.count("*"), F.sum(F.col("n") * F.col("h")), F.max("total"))


def parse(sales: DataFrame) -> DataFrame:
    times = sales.select(F.to_timestamp_ntz("ts_text", F.lit("dd MMM yyyy HH:mm:ss")).alias("t"))
    return times.agg(F.sum(F.month("t")), F.sum(F.second("t")))


def format_times(sales: DataFrame) -> DataFrame:
    texts = sales.select(F.date_format("ts", "EEE, dd MMM yyyy hh:mm a").alias("s"))
    return texts.agg(F.min("s"), F.max("s"), F.count("s"))


def largest(sales: DataFrame, window: Column, key: str) -> DataFrame:
    totals = sales.groupBy(window, key).agg(F.count("*").alias("n"), F.sum("price").alias("total"))
    return totals.agg(F.count("*"), F.max("n"), F.max("total"))


def slide(sales: DataFrame) -> DataFrame:
    groups = sales.groupBy(F.window("ts", "28 days", "7 days"), "shop_id")
    tops = groups.agg(F.count("*").alias("n"), F.max("price").alias("top"))
    return tops.agg(F.count("*"), F.sum("n"), F.sum("top"))


def over(sales: DataFrame) -> DataFrame:
    by_time = Window.partitionBy("shop_id").orderBy("ts", "sale_id")
    so_far = by_time.rowsBetween(Window.unboundedPreceding, Window.currentRow)
    return sales.select(F.sum("price").over(so_far).alias("m")).agg(F.sum("m"))


FEATURES: dict[str, Callable[[DataFrame], DataFrame]] = {
    "fields": fields,
    "parse": parse,
    "format": format_times,
    "tumble": lambda sales: largest(sales, F.window("ts", "1 day"), "note"),
    "slide": slide,
    "session": lambda sales: largest(sales, F.session_window("ts", "1 hour"), "customer"),
    "over": over,
}
