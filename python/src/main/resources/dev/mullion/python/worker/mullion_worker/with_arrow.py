"""Arguments and results of the functions that are written with pyarrow."""

from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from .task import Task, failure, require, require_names, require_width
from .vectors import Slicer


class Arrow:
    udf_name = "arrow_udf"

    def __init__(self, task: Task) -> None:
        self._task = task
        self._types = task.output.types

    def argument(self, column: pa.Array, name: str) -> Any:
        return _cast(column, _in_zone(column.type, self._task.zone))

    def result(self, value: Any) -> pa.Array:
        if isinstance(value, pa.ChunkedArray):
            value = value.combine_chunks()
        require(value, pa.Array, "pyarrow.Array")
        return _cast(value, self._types[0])

    def column_slices(self, column: pa.Array, name: str) -> Slicer:
        values = self.argument(column, name)
        return lambda start, end: values.slice(start, end - start)

    def summaries(self, values: list[Any]) -> pa.Array:
        return pa.concat_arrays([_cast(pa.array([value]), self._types[0]) for value in values])

    def batch(self, rows: pa.RecordBatch) -> Any:
        zoned = [field.with_type(_in_zone(field.type, self._task.zone)) for field in rows.schema]
        return rows if zoned == list(rows.schema) else rows.cast(pa.schema(zoned))

    def mapped(self, value: Any) -> pa.RecordBatch:
        require(value, pa.RecordBatch, "iterator of pyarrow.RecordBatch")
        # As in Spark, further columns are ignored. RecordBatch.from_pandas adds one for the index.
        columns = value.columns[: len(self._types)]
        require_width(len(columns), len(self._types))
        return self._task.batch(list(map(_cast, columns, self._types)))

    def table_slices(self, rows: pa.RecordBatch, as_batches: bool) -> Slicer:
        whole = self.batch(rows) if as_batches else pa.Table.from_batches([self.batch(rows)])
        return lambda start, end: whole.slice(start, end - start)

    def keys(self, rows: pa.RecordBatch) -> list[tuple[Any, ...]]:
        columns = self.batch(rows).columns
        return [tuple(column[row] for column in columns) for row in range(rows.num_rows)]

    def tables(self, values: Iterable[Any]) -> pa.RecordBatch:
        chunks: list[list[pa.Array]] = [[] for _ in self._types]
        for value in values:
            table = pa.Table.from_batches([value]) if isinstance(value, pa.RecordBatch) else value
            require(table, pa.Table, "pyarrow.Table")
            if table.num_columns or table.num_rows:
                for parts, column in zip(chunks, self._columns(table), strict=True):
                    parts.extend(column.chunks)
        joined = map(pa.chunked_array, chunks, self._types)
        return self._task.batch([column.combine_chunks() for column in joined])

    def _columns(self, table: pa.Table) -> list[pa.ChunkedArray]:
        names = self._task.output.names
        if self._task.columns_by_name:
            require_names(table.column_names, names)
            table = table.select(names)
        require_width(table.num_columns, len(names))
        wrong = [
            f"column '{name}' (expected {wanted}, actual {found})"
            for name, wanted, found in zip(names, self._types, table.schema.types, strict=True)
            if _in_zone(found, "UTC") != wanted
        ]
        if wrong:
            raise failure("RESULT_COLUMN_TYPES_MISMATCH", mismatch=", ".join(wrong))
        return list(map(_cast, table.columns, self._types))


def _in_zone(kind: pa.DataType, zone: str) -> pa.DataType:
    """The type with another zone on its instants. Spark labels them with the session's."""

    def moved(field: pa.Field) -> pa.Field:
        return field.with_type(_in_zone(field.type, zone))

    if pa.types.is_timestamp(kind) and kind.tz:
        return pa.timestamp(kind.unit, zone)
    if pa.types.is_struct(kind):
        return pa.struct(list(map(moved, kind)))
    if pa.types.is_map(kind):
        return pa.map_(moved(kind.key_field), moved(kind.item_field))
    return pa.list_(moved(kind.value_field)) if pa.types.is_list(kind) else kind


def _cast(column: pa.Array, kind: pa.DataType) -> pa.Array:
    return column if column.type == kind else column.cast(kind)
