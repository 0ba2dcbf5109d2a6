"""Where the partitions of an RDD come from. Each source is a DataFrame in the form of tasks.py."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.connect import plan
from pyspark.sql.pandas.types import from_arrow_schema

from mullion_submit import tasks

CHUNK_COLUMNS = from_arrow_schema(tasks.CHUNKS)
ELEMENTS_PER_CHUNK = 1024
NARROW_PLANS = (plan.Project, plan.Filter, plan.WithColumns, plan.WithColumnsRenamed, plan.Drop)


class Source(ABC):
    read: tasks.Reader = staticmethod(tasks.read_chunks)

    @property
    @abstractmethod
    def count(self) -> int:
        """The number of partitions."""

    @abstractmethod
    def rows(self) -> DataFrame:
        """The columns `part` and `place`, and then what `read` takes, in any order of rows."""

    def elements(self, limit: int | None = None) -> list[Any] | None:
        """The elements, if they can be had without a worker."""
        return None

    def arranged(self, parts: Sequence[int] | None) -> DataFrame:
        """The input of a task over those partitions, or over all."""
        rows = self.rows()
        marks = rows.sparkSession.range(0, self.count, 1, 1).select(
            F.col("id").cast("int").alias("part"), F.lit(-1).cast("long").alias("place")
        )
        rows = rows.unionByName(marks, allowMissingColumns=True)
        if parts is not None:
            rows = rows.where(F.col("part").isin(list(parts)))
        width = max(1, self.count if parts is None else len(parts))
        return rows.repartitionByRange(width, "part").sortWithinPartitions("part", "place")


class Chunks(Source):
    """Pickled elements that other RDDs compute. Nothing runs until they are first needed."""

    def __init__(self, count: Callable[[], int], rows: Callable[[], DataFrame]) -> None:
        self._count = count
        self._rows = rows

    @cached_property
    def count(self) -> int:
        return self._count()

    @cached_property
    def _frame(self) -> DataFrame:
        return self._rows()

    def rows(self) -> DataFrame:
        return self._frame


class Local(Source):
    """A collection, sliced as Spark slices it: into chunks first, and those into partitions."""

    def __init__(self, session: SparkSession, elements: list[Any], count: int) -> None:
        size = max(1, min(len(elements) // count, ELEMENTS_PER_CHUNK))
        self._session = session
        self._count = count
        self._chunks = [
            tasks.dumps(elements[start : start + size]) for start in range(0, len(elements), size)
        ]

    @property
    def count(self) -> int:
        return self._count

    @cached_property
    def _frame(self) -> DataFrame:
        total = len(self._chunks)
        chunks = [
            (((number + 1) * self.count - 1) // total, number, data)
            for number, data in enumerate(self._chunks)
        ]
        table = pa.Table.from_batches([tasks.chunk_batch(chunks)])
        return self._session.createDataFrame(table, CHUNK_COLUMNS)

    def rows(self) -> DataFrame:
        return self._frame

    def elements(self, limit: int | None = None) -> list[Any]:
        return list(islice(chain.from_iterable(map(pickle.loads, self._chunks)), limit))


class Rows(Source):
    """The rows of a DataFrame, in its own partitions. One partition is cut into `least`."""

    def __init__(self, frame: DataFrame, least: int = 1) -> None:
        self.frame = frame
        self._least = least
        self.read = tasks.row_reader(frame.schema)

    @cached_property
    def _own_count(self) -> int:
        return _partitions(self.frame)

    @property
    def count(self) -> int:
        return self._least if self._own_count == 1 else self._own_count

    def rows(self) -> DataFrame:
        place = F.monotonically_increasing_id().alias("place")
        names = [f"c{position}" for position in range(len(self.frame.columns))]
        rows = self.frame.toDF(*names).select(F.spark_partition_id().alias("part"), place, *names)
        part = F.col("part")
        if self.count != self._own_count:
            part = F.floor(F.col("place") * self.count / max(1, self.frame.count()))
        # The query that counted the partitions may have been planned in another way.
        return rows.withColumn("part", F.least(part, F.lit(self.count - 1)).cast("int"))

    def elements(self, limit: int | None = None) -> list[Any]:
        return self.frame.collect() if limit is None else self.frame.take(limit)


class Values(Rows):
    """The values of a DataFrame's one column of text or bytes."""

    def __init__(self, frame: DataFrame, least: int = 1) -> None:
        super().__init__(frame, least)
        self.read = tasks.read_values

    def elements(self, limit: int | None = None) -> list[Any]:
        return [row[0] for row in super().elements(limit)]


def _partitions(frame: Any) -> int:
    """Spark Connect has no call for this. The plan tells of empty partitions, which rows cannot."""
    node = frame._plan
    while isinstance(node, NARROW_PLANS) and node._child is not None:
        node = node._child
    asked: int | None = None
    if isinstance(node, plan.Range) or (isinstance(node, plan.Repartition) and node._shuffle):
        asked = node._num_partitions
    elif isinstance(node, plan.RepartitionByExpression):
        asked = node.num_partitions
    elif isinstance(node, plan.Repartition):
        asked = min(node._num_partitions, _partitions(type(frame)(node._child, frame._session)))
    if asked:
        return asked
    last = frame.select(F.spark_partition_id().alias("part")).agg(F.max("part")).first()[0]
    return int(last or 0) + 1
