"""Turns an RDD into a DataFrame, by classic Spark's rules for inferring and checking a schema."""

from types import SimpleNamespace
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import DataType, StructType, _create_converter, _make_type_verifier

from mullion_submit.rdd import RDD
from mullion_submit.sources import Local, Rows


def frame_of(
    session: SparkSession, rdd: RDD, schema: Any, ratio: float | None, verifies: bool
) -> DataFrame:
    if isinstance(schema, str):
        schema = session._parse_ddl(schema)
    origin = rdd._origin
    if type(origin) is Rows and origin.frame.sparkSession is session and _fits(origin, schema):
        return origin.frame.toDF(*schema.names)
    if isinstance(schema, DataType):
        verify = _make_type_verifier(schema)
        is_row = isinstance(schema, StructType)
        struct = schema if isinstance(schema, StructType) else StructType().add("value", schema)

        def row(element: Any) -> Any:
            if verifies:
                verify(element)
            return element if is_row else (element,)

    else:
        struct = _inferred(session, rdd, ratio, schema)
        convert = _create_converter(struct)
        struct = _renamed(struct, list(schema or []))
        verify = _make_type_verifier(struct)

        def row(element: Any) -> Any:
            # Spark makes NULL of a value that is not of the inferred type, without a word.
            values = convert(element)
            verify(values)
            return values

    # A collection needs no worker, and a DataFrame cannot use the plan of another session.
    if isinstance(origin, Local) or session is not rdd.ctx.session:
        return session.createDataFrame([row(element) for element in rdd.collect()], struct)
    return rdd.mapPartitionsWithIndex(lambda _, elements: map(row, elements)).as_frame(struct)


def _fits(rows: Rows, schema: Any) -> bool:
    """Whether the schema differs from that of the rows in its names alone."""
    own = rows.frame.schema
    return isinstance(schema, StructType) and _renamed(own, schema.names[: len(own)]) == schema


def _inferred(session: SparkSession, rdd: RDD, ratio: float | None, names: Any) -> StructType:
    def setting(key: str) -> Any:
        return lambda: session.conf.get(f"spark.sql.pyspark.{key}.enabled", "false") == "true"

    # All that PySpark's inference asks of the JVM.
    settings: Any = SimpleNamespace(
        _jconf=SimpleNamespace(
            inferDictAsStruct=setting("inferNestedDictAsStruct"),
            legacyInferArrayTypeFromFirstElement=setting("legacy.inferArrayTypeFromFirstElement"),
            legacyInferMapStructTypeFromFirstItem=setting("legacy.inferMapTypeFromFirstPair"),
        )
    )
    return SparkSession._inferSchema(settings, rdd, ratio, None if names is None else list(names))


def _renamed(struct: StructType, names: list[str]) -> StructType:
    if len(names) > len(struct):
        raise ValueError(f"There are {len(names)} names for {len(struct)} columns.")
    renamed = StructType()
    for field, name in zip(struct, names + struct.names[len(names) :], strict=True):
        renamed.add(name, field.dataType, field.nullable, field.metadata)
    return renamed
