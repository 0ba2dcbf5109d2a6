"""Functions that give a value for each row."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from .task import Chunk, Run, Task, failure, require
from .values import cast_column, lenient_column, to_values
from .vectors import Library


def of_values(task: Task, casts: bool) -> Run:
    function = task.by_position(task.function)
    kind = task.output.types[0]

    def answer(rows: pa.RecordBatch) -> pa.RecordBatch:
        columns = [to_values(column, task) for column in rows.columns]
        # Unlike map(), a comprehension does not take the function's StopIteration for the end.
        if len(columns) == 1:
            results = [function(value) for value in columns[0]]
        elif columns:
            results = [function(*row) for row in zip(*columns, strict=True)]
        else:
            results = [function() for _ in range(rows.num_rows)]
        if casts:
            return task.batch([cast_column(results, task.result, kind, task.safe_casts)])
        return task.batch([lenient_column(results, task.result, kind)])

    def run(chunks: Iterator[Chunk]) -> Iterator[pa.RecordBatch]:
        try:
            results = [answer(chunk.rows) for chunk in chunks]
        except StopIteration as stop:
            raise failure("STOP_ITERATION_OCCURRED", exc=stop) from stop
        return iter(results)

    return run


def of_columns(task: Task, library: Library) -> Run:
    function = task.by_position(task.function)

    def run(chunks: Iterator[Chunk]) -> Iterator[pa.RecordBatch]:
        for chunk in chunks:
            result = library.result(function(*_arguments(chunk.rows, library)))
            if len(result) != chunk.rows.num_rows:
                raise failure(
                    "SCHEMA_MISMATCH_FOR_PANDAS_UDF",
                    udf_type=library.udf_name,
                    expected=chunk.rows.num_rows,
                    actual=len(result),
                )
            yield task.batch([result])

    return run


def of_iterator(task: Task, library: Library) -> Run:
    def run(chunks: Iterator[Chunk]) -> Iterator[pa.RecordBatch]:
        taken = given = 0

        def arguments() -> Iterator[Any]:
            nonlocal taken
            for chunk in chunks:
                taken += chunk.rows.num_rows
                columns = _arguments(chunk.rows, library)
                yield columns[0] if len(columns) == 1 else tuple(columns)

        results = task.function(arguments())
        require(results, Iterable, "an iterator")
        for result in map(library.result, results):
            given += len(result)
            if given > taken:
                raise failure("OUTPUT_EXCEEDS_INPUT_ROWS")
            yield task.batch([result])
        if next(chunks, None) is not None:
            raise failure("INPUT_NOT_FULLY_CONSUMED")
        if given != taken:
            raise failure("RESULT_ROWS_MISMATCH", output_length=given, input_length=taken)

    return run


def _arguments(rows: pa.RecordBatch, library: Library) -> list[Any]:
    return list(map(library.argument, rows.columns, rows.schema.names))
