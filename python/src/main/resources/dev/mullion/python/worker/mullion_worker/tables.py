"""Table functions. The result for each row of the input is the list of the rows that it yields."""

import inspect
import itertools
import pickle
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
from pyspark import cloudpickle
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import StructType
from pyspark.sql.udtf import AnalyzeArgument, AnalyzeResult, SkipRestOfInputTableException

from .task import Chunk, Run, Task, failure, require, require_width, sql_type, stream_of
from .values import cast_column, lenient_column, to_values
from .with_arrow import Arrow


def analysis(task: Task) -> Run:
    """Gives the row that PythonTable.java describes."""
    handler = pickle.loads(task.command)

    def analyze(rows: pa.RecordBatch) -> pa.RecordBatch:
        arguments = [
            AnalyzeArgument(
                dataType=sql_type(column.type),
                value=to_values(column, task)[0],
                isTable=position == int(task.properties["table"]),
                isConstantExpression=task.properties["constant"][position] == "1",
            )
            for position, column in enumerate(rows.columns)
        ]
        result = task.by_position(handler.analyze)(*arguments)
        require(result, AnalyzeResult, "AnalyzeResult")
        require(result.schema, StructType, "StructType")
        no_rows = pa.RecordBatch.from_pylist([], to_arrow_schema(result.schema))
        order = [
            (key.name, key.ascending, key.ascending if first is None else first)
            for key in result.orderBy
            for first in [key.overrideNullsFirst]
        ]
        row = [
            stream_of(no_rows).to_pybytes(),
            cloudpickle.dumps((handler, result)),
            result.withSinglePartition,
            [key.name for key in result.partitionBy],
            order,
            [(column.name, column.alias) for column in result.select],
        ]
        return task.batch([pa.array([v], kind) for v, kind in zip(row, task.output.types)])

    return lambda chunks: (analyze(chunk.rows) for chunk in chunks)


class Partition:
    """One instance of the user's class."""

    def __init__(self, task: Task, code: Any) -> None:
        handler, analyzed = code if isinstance(code, tuple) else (code, None)
        wants_analysis = analyzed is not None and len(inspect.getfullargspec(handler).args) > 1
        self._task = task
        self._instance = handler(analyzed) if wants_analysis else handler()
        self._eval = task.by_position(self._instance.eval)
        self._width = task.output.types[0].value_type.num_fields
        self._skips = False

    def eval(self, arguments: Iterable[Any]) -> list[Any]:
        results: list[Any] = []
        if not self._skips:
            try:
                results.extend(self._checked(self._eval(*arguments), "eval"))
            except SkipRestOfInputTableException:
                self._skips = True
        return results

    def terminate(self) -> list[Any]:
        last = getattr(self._instance, "terminate", lambda: None)()
        return list(self._checked(last, "terminate"))

    def cleanup(self) -> None:
        getattr(self._instance, "cleanup", lambda: None)()

    def _checked(self, results: Any, method: str) -> Iterator[Any]:
        if results is not None and not isinstance(results, Iterable):
            raise failure("UDTF_RETURN_NOT_ITERABLE", func=method, type=type(results).__name__)
        for row in () if results is None else results:
            if self._task.kind == "ARROW_TABLE":
                yield row
            elif row is None:
                yield (None,) * self._width
            elif not isinstance(row, (tuple, list, dict)):
                raise failure("UDTF_INVALID_OUTPUT_ROW_TYPE", func=method, type=type(row).__name__)
            elif len(row) != self._width:
                raise failure(
                    "UDTF_RETURN_SCHEMA_MISMATCH",
                    func=method,
                    expected=self._width,
                    actual=len(row),
                )
            else:
                yield tuple(row) if isinstance(row, list) else row


def evaluation(task: Task) -> Run:
    code = pickle.loads(task.command)
    calls = _batch_calls if task.kind == "ARROW_TABLE" else _row_calls

    def run(chunks: Iterator[Chunk]) -> Iterator[pa.RecordBatch]:
        partition: Partition | None = None
        current = None
        # The last row waits, because it also gets what terminate() yields.
        lists: list[list[Any]] = []
        try:
            for chunk in chunks:
                for key, count, arguments in calls(task, chunk.rows):
                    if partition is None or key != current:
                        if partition is not None:
                            lists[-1] += partition.terminate()
                            cleanup = partition.cleanup
                            partition = None
                            cleanup()
                        partition, current = Partition(task, code), key
                    lists += [[] for _ in range(count - 1)]
                    lists.append(partition.eval(arguments))
                yield _results(task, lists[:-1])
                del lists[:-1]
            if partition is not None:
                lists[-1] += partition.terminate()
                yield _results(task, lists)
        finally:
            if partition is not None:
                partition.cleanup()

    return run


# The key of a partition, how many rows of the input a call stands for, and its arguments.
Calls = Iterator[tuple[Any, int, Iterable[Any]]]


def _split(task: Task, rows: pa.RecordBatch) -> tuple[list[pa.Array], list[Any]]:
    """The arguments, and each row's key. Unlike the values, the text of NaN equals itself."""
    if int(task.properties["table"]) < 0:
        return rows.columns, [None] * rows.num_rows
    parts = [map(repr, to_values(part, task)) for part in rows.columns[-1].flatten()]
    return rows.columns[:-1], list(zip(*parts, strict=True))


def _row_calls(task: Task, rows: pa.RecordBatch) -> Calls:
    columns, keys = _split(task, rows)
    values = [to_values(column, task) for column in columns]
    return ((key, 1, row) for key, *row in zip(keys, *values, strict=True))


def _batch_calls(task: Task, rows: pa.RecordBatch) -> Calls:
    """Without a table each row is a call, since a lateral join must know whose results they are."""
    columns, keys = _split(task, rows)
    columns = [Arrow(task).argument(column, "") for column in columns]
    table = int(task.properties["table"])
    runs = [(key, len(list(run))) for key, run in itertools.groupby(keys)]
    start = 0
    for key, count in runs if table >= 0 else [(None, 1)] * len(keys):
        arguments = [column.slice(start, count) for column in columns]
        if table >= 0:
            arguments[table] = pa.RecordBatch.from_struct_array(arguments[table])
        yield key, count, arguments
        start += count


def _results(task: Task, lists: list[list[Any]]) -> pa.RecordBatch:
    kind = task.output.types[0]
    row = kind.value_type
    items = list(itertools.chain.from_iterable(lists))
    if task.kind == "ARROW_TABLE":
        rows = pa.concat_arrays([pa.array([], row), *[_structs(item, row) for item in items]])
        counts = [sum(map(len, tables)) for tables in lists]
    else:
        counts = list(map(len, lists))
        if task.kind == "CAST_TABLE":
            rows = cast_column(items, sql_type(row), row, task.safe_casts)
        else:
            rows = lenient_column(items, sql_type(row), row)
    offsets = pa.array([0, *itertools.accumulate(counts)], pa.int32())
    return task.batch([pa.ListArray.from_arrays(offsets, rows, type=kind)])


def _structs(item: Any, row: pa.StructType) -> pa.StructArray:
    table = pa.Table.from_batches([item]) if isinstance(item, pa.RecordBatch) else item
    require(table, pa.Table, "pyarrow.Table")
    require_width(table.num_columns, row.num_fields)
    columns = [
        column.combine_chunks().cast(field.type) for column, field in zip(table.columns, row)
    ]
    return pa.StructArray.from_arrays(columns, fields=list(row))
