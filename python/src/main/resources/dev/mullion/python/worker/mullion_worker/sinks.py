"""The foreach and foreachBatch of a stream. They give no rows."""

import pickle
from collections.abc import Iterator

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql.types import Row, _create_row

from .task import Chunk, Run, Task
from .values import to_values


def of_rows(task: Task) -> Run:
    write = pickle.loads(task.command)[0]

    def rows(batch: pa.RecordBatch) -> Iterator[Row]:
        names = batch.schema.names
        columns = [to_values(column, task) for column in batch.columns]
        return (_create_row(names, row) for row in zip(*columns, strict=True))

    def run(chunks: Iterator[Chunk]) -> Iterator[pa.RecordBatch]:
        context = TaskContext._getOrCreate()
        context._localProperties = task.properties
        write(context.partitionId(), (row for chunk in chunks for row in rows(chunk.rows)))
        return iter([])

    return run


def of_batches(task: Task) -> Run:
    """The function gets a DataFrame, so this process becomes a client of the same session."""
    from pyspark.sql.connect.session import SparkSession

    # The function may hold the session, which must exist before it is unpickled.
    session = SparkSession.builder.remote(task.properties["url"]).getOrCreate()
    write = pickle.loads(task.command)

    def run(chunks: Iterator[Chunk]) -> Iterator[pa.RecordBatch]:
        for chunk in chunks:
            (trigger,) = chunk.rows.to_pylist()
            write(session._create_remote_dataframe(trigger["frame"]), trigger["number"])
        return iter([])

    return run
