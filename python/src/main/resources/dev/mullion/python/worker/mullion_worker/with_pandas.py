"""Arguments and results of the functions that are written with pandas."""

import itertools
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark.sql.pandas.types import (
    _create_converter_from_pandas,
    _create_converter_to_pandas,
    is_variant,
)

from .task import Task, require, require_names, require_width, sql_type
from .vectors import Slicer


class Pandas:
    udf_name = "pandas_udf"

    def __init__(self, task: Task) -> None:
        self._task = task
        self._fields = list(task.output)

    def argument(self, column: pa.Array, name: str) -> Any:
        if _is_struct(column.type):
            names = [field.name for field in column.type]
            return _frame([self._values(part) for part in column.flatten()], names, len(column))
        return pd.Series(self._values(column), name=name, copy=False)

    def result(self, value: Any) -> pa.Array:
        field = self._fields[0]
        if not _is_struct(field.type):
            require(value, pd.Series, "pandas.Series")
            return self._array(value, field)
        fields = list(field.type)
        columns = self._columns(value, fields, allow_more=True)
        if not columns:
            return pa.array([{}] * len(value), field.type)
        return pa.StructArray.from_arrays(list(map(self._array, columns, fields)), fields=fields)

    def column_slices(self, column: pa.Array, name: str) -> Slicer:
        values = self._slices(column)
        return lambda start, end: pd.Series(values(start, end), name=name, copy=False)

    def summaries(self, values: list[Any]) -> pa.Array:
        # Values of several classes would be given one dtype, which rounds large integers.
        runs = [pd.Series(list(run)) for _, run in itertools.groupby(values, type)]
        return pa.concat_arrays([self._array(run, self._fields[0]) for run in runs])

    def batch(self, rows: pa.RecordBatch) -> Any:
        return _frame(list(map(self._values, rows.columns)), rows.schema.names, rows.num_rows)

    def mapped(self, value: Any) -> pa.RecordBatch:
        return self._joined([self._columns(value, self._fields, allow_more=True)])

    def table_slices(self, rows: pa.RecordBatch, as_batches: bool) -> Slicer:
        whole = self.batch(rows)
        varying = {
            position: self._slices(column)
            for position, column in enumerate(rows.columns)
            if _nulls_change_dtype(column)
        }

        def table(start: int, end: int) -> pd.DataFrame:
            part = whole.iloc[start:end].reset_index(drop=True)
            for position, values in varying.items():
                part.isetitem(position, values(start, end))
            return part

        return table

    def keys(self, rows: pa.RecordBatch) -> list[tuple[Any, ...]]:
        def scalars(column: pa.Array) -> list[Any]:
            if _nulls_change_dtype(column):
                values = self._slices(column)
                return [values(row, row + 1)[0] for row in range(len(column))]
            return list(pd.Series(self._values(column)).array)

        columns = list(map(scalars, rows.columns))
        return [tuple(column[row] for column in columns) for row in range(rows.num_rows)]

    def tables(self, values: Iterable[Any]) -> pa.RecordBatch:
        return self._joined([self._columns(value, self._fields, False) for value in values])

    def _values(self, column: pa.Array) -> Any:
        """A NumPy array that the function may write to."""
        kind = column.type
        if pa.types.is_integer(kind) or pa.types.is_floating(kind):
            return column.to_numpy(zero_copy_only=False, writable=True)
        series = column.to_pandas(date_as_object=True, coerce_temporal_nanoseconds=True)
        values = _to_pandas(kind, self._task.zone)(series).to_numpy()
        return values if values.flags.writeable else values.copy()

    def _slices(self, column: pa.Array) -> Slicer:
        """Converts the column once, and still gives each range the dtype that it would have alone."""
        values = self._values(column)
        if not _nulls_change_dtype(column):
            return lambda start, end: values[start:end].copy()
        exact = self._values(column.fill_null(pa.scalar(0).cast(column.type)))
        nulls = [0, *column.is_null().to_numpy(zero_copy_only=False).cumsum().tolist()]
        return lambda start, end: (exact if nulls[start] == nulls[end] else values)[
            start:end
        ].copy()

    def _columns(self, frame: Any, fields: list[pa.Field], allow_more: bool) -> list[pd.Series]:
        """The frame's column for each field, by name if it has names. An empty frame needs none."""
        require(frame, pd.DataFrame, "pandas.DataFrame")
        labels = frame.columns.tolist()
        if not labels and not len(frame):
            return []
        labels = labels[: len(fields)] if allow_more else labels
        names = [field.name for field in fields]
        positions: Iterable[int] = range(len(fields))
        has_names = self._task.columns_by_name and any(isinstance(each, str) for each in labels)
        if has_names and labels != names:
            require_names(labels, names)
            positions = map(labels.index, names)
        require_width(len(labels), len(fields))
        columns = [column for _, column in frame.items()]
        return [columns[position] for position in positions]

    def _joined(self, frames: list[list[pd.Series]]) -> pa.RecordBatch:
        frames = [columns for columns in frames if columns and len(columns[0])]
        arrays = []
        for position, field in enumerate(self._fields):
            runs = itertools.groupby((columns[position] for columns in frames), attrgetter("dtype"))
            parts = [self._array(_concat(list(run)), field) for _, run in runs]
            arrays.append(pa.chunked_array(parts, field.type).combine_chunks())
        return self._task.batch(arrays)

    def _array(self, series: pd.Series, field: pa.Field) -> pa.Array:
        if isinstance(series.dtype, pd.CategoricalDtype):
            series = series.astype(object)
        series = _from_pandas(field.type, self._task.zone)(series)
        safe = self._task.safe_casts
        has_gaps = isinstance(series.dtype, np.dtype) and series.hasnans
        mask = series.isna().to_numpy() if has_gaps else None
        try:
            try:
                made = pa.Array.from_pandas(series, mask, field.type, safe=safe)
            except pa.ArrowInvalid:
                made = pa.Array.from_pandas(series, mask).cast(field.type, safe=safe)
        except (TypeError, ValueError, NotImplementedError) as error:
            wanted = sql_type(field.type).simpleString()
            reason = f"'{field.name}' is of dtype {series.dtype}, and cannot be {wanted}: {error}"
            raise (ValueError if isinstance(error, ValueError) else TypeError)(reason) from None
        return made.combine_chunks() if isinstance(made, pa.ChunkedArray) else made


def _is_struct(kind: pa.DataType) -> bool:
    return bool(pa.types.is_struct(kind)) and not is_variant(kind)


def _frame(columns: list[Any], names: list[str], rows: int) -> pd.DataFrame:
    frame = pd.DataFrame(dict(enumerate(columns)), index=pd.RangeIndex(rows), copy=False)
    frame.columns = names  # They may repeat, which the keys of a dict cannot.
    return frame


def _concat(parts: list[pd.Series]) -> pd.Series:
    if len(parts) == 1:
        return parts[0]
    dtype = parts[0].dtype
    if isinstance(dtype, np.dtype):
        return pd.Series(np.concatenate([part.values for part in parts]), dtype=dtype, copy=False)
    return pd.concat(parts)


def _nulls_change_dtype(column: pa.Array) -> bool:
    kind = column.type
    return bool(column.null_count and (pa.types.is_integer(kind) or pa.types.is_boolean(kind)))


@lru_cache(maxsize=256)
def _to_pandas(kind: pa.DataType, zone: str) -> Callable[[pd.Series], pd.Series]:
    return _create_converter_to_pandas(sql_type(kind), timezone=zone, struct_in_pandas="dict")


@lru_cache(maxsize=256)
def _from_pandas(kind: pa.DataType, zone: str) -> Callable[[pd.Series], pd.Series]:
    return _create_converter_from_pandas(sql_type(kind), timezone=zone)
