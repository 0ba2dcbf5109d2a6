"""Puts this package's classes where scripts import PySpark's."""

import sys
from typing import Any

import pyspark
import pyspark.sql
from pyspark import SparkConf, accumulators, cloudpickle
from pyspark.sql import functions as F
from pyspark.sql.connect.dataframe import DataFrame

from mullion_submit import context, launch, shared, tasks
from mullion_submit.context import SparkContext
from mullion_submit.rdd import RDD
from mullion_submit.session import SparkSession
from mullion_submit.sources import Rows, Values
from mullion_submit.sql_context import SQLContext

REPLACEMENTS = {
    "SparkContext": (SparkContext, ["pyspark", "pyspark.context"]),
    "SparkFiles": (shared.SparkFiles, ["pyspark", "pyspark.files"]),
    "SQLContext": (SQLContext, ["pyspark", "pyspark.sql", "pyspark.sql.context"]),
    "HiveContext": (SQLContext, ["pyspark", "pyspark.sql", "pyspark.sql.context"]),
}


def install() -> None:
    cloudpickle.register_pickle_by_value(tasks)
    cloudpickle.register_pickle_by_value(shared)
    shared.SparkFiles.root = str(launch.FILES)
    for name, (replacement, modules) in REPLACEMENTS.items():
        for module in modules:
            setattr(sys.modules[module], name, replacement)
    _patch_conf()
    _patch_session()
    _patch_frame()
    # The script imports these before it has a context.
    for path in filter(None, launch.settings().get("spark.submit.pyFiles", "").split(",")):
        context.importable(path)


def _patch(owner: type, **members: Any) -> None:
    for name, member in members.items():
        setattr(owner, name, member)


def _patch_conf() -> None:
    empty = SparkConf.__init__

    def submitted(self: SparkConf, loadDefaults: bool = True, *_java: Any) -> None:
        empty(self)
        if loadDefaults:
            self.setAll(list(launch.settings().items()))

    _patch(SparkConf, __init__=submitted)


def _patch_session() -> None:
    classic = pyspark.sql.SparkSession
    elsewhere = classic.Builder.getOrCreate

    def get_or_create(builder: Any) -> Any:
        options = {key: value for key, value in builder._options.items() if value is not None}
        if "spark.remote" in options:
            return elsewhere(builder)
        is_new = SparkContext._running is None
        session = SparkContext.getOrCreate(SparkConf().setAll(list(options.items()))).session
        if not is_new:
            options.pop(context.MASTER, None)
            session.conf._set_all(options, silent=True)
        return session

    def of_context(_class: type, sparkContext: SparkContext) -> SparkSession:
        return sparkContext.session

    _patch(classic.Builder, getOrCreate=get_or_create)
    _patch(classic, __new__=staticmethod(of_context))


def _patch_frame() -> None:
    def rdd(frame: DataFrame) -> RDD:
        return RDD(SparkContext.getOrCreate(), Rows(frame))

    def to_json(frame: DataFrame, use_unicode: bool = True) -> RDD:
        text = F.to_json(F.struct("*")).cast("string" if use_unicode else "binary")
        return RDD(SparkContext.getOrCreate(), Values(frame.select(text.alias("value"))))

    def counting(name: str) -> Any:
        """Only the RDD's method brings accumulators back, and the DataFrame's is faster."""
        plain = getattr(DataFrame, name)
        return lambda frame, f: (
            getattr(rdd(frame), name)(f) if accumulators._accumulatorRegistry else plain(frame, f)
        )

    _patch(
        DataFrame,
        rdd=property(rdd),
        toJSON=to_json,
        foreach=counting("foreach"),
        foreachPartition=counting("foreachPartition"),
        sql_ctx=property(lambda frame: SQLContext(frame.sparkSession, frame.sparkSession)),
    )
