"""Functions of many rows: groups and window frames, of which a chunk brings many, and partitions."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from .task import Chunk, Run, Task, require
from .vectors import Library, Slicer


def aggregate(task: Task, library: Library) -> Run:
    function = task.by_position(task.function)

    def run(chunks: Iterator[Chunk]) -> Iterator[pa.RecordBatch]:
        for chunk in chunks:
            columns = list(map(library.column_slices, chunk.rows.columns, chunk.rows.schema.names))
            results = [function(*[cut(*bounds) for cut in columns]) for bounds in chunk.ranges]
            yield task.batch([library.summaries(results)])

    return run


def groups(task: Task, library: Library, iterates: bool) -> Run:
    """The columns are the keys, one that never varies, and the values."""
    wants_key = _parameters(task) > 1

    def results(chunk: Chunk) -> Iterator[Any]:
        table = library.table_slices(_columns(chunk.rows, task.keys), as_batches=iterates)
        for key, (start, end) in zip(_keys(task, library, chunk, wants_key), chunk.ranges):
            if iterates:
                given = task.function(*key, _batches(table, start, end, task.batch_rows))
                require(given, Iterable, "an iterator")
                yield from given
            else:
                yield task.function(*key, table(start, end))

    return lambda chunks: (library.tables(results(chunk)) for chunk in chunks)


def cogroups(task: Task, library: Library) -> Run:
    """The last two columns are a struct for each side, which is null in the other side's rows."""
    wants_key = _parameters(task) > 2

    def side(structs: pa.StructArray) -> Slicer:
        present = structs.is_valid()
        before = [0, *present.to_numpy(zero_copy_only=False).cumsum().tolist()]
        table = library.table_slices(
            pa.RecordBatch.from_struct_array(structs.filter(present)), False
        )
        return lambda start, end: table(before[start], before[end])

    def results(chunk: Chunk) -> Iterator[Any]:
        left, right = map(side, chunk.rows.columns[-2:])
        for key, bounds in zip(_keys(task, library, chunk, wants_key), chunk.ranges):
            yield task.function(*key, left(*bounds), right(*bounds))

    return lambda chunks: (library.tables(results(chunk)) for chunk in chunks)


def partition(task: Task, library: Library) -> Run:
    def run(chunks: Iterator[Chunk]) -> Iterator[pa.RecordBatch]:
        results = task.function(library.batch(chunk.rows) for chunk in chunks)
        require(results, Iterable, "an iterator")
        yield from map(library.mapped, results)

    return run


def _parameters(task: Task) -> int:
    return len(inspect.getfullargspec(task.function).args)


def _columns(rows: pa.RecordBatch, first: int) -> pa.RecordBatch:
    return rows.select(range(first, rows.num_columns))


def _keys(task: Task, library: Library, chunk: Chunk, wanted: bool) -> list[tuple[Any, ...]]:
    """For each group, the arguments that come before its rows."""
    if not wanted:
        return [()] * len(chunk.ranges)
    firsts = chunk.rows.select(range(task.keys)).take([start for start, _ in chunk.ranges])
    return [(key[:-1],) for key in library.keys(firsts)]


def _batches(table: Slicer, start: int, end: int, size: int) -> Iterator[Any]:
    return (table(first, min(first + size, end)) for first in range(start, end, size))
