"""A function as the engine defines it, and the rows that it is run on."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa
from pyspark.errors import PySparkRuntimeError, PySparkTypeError
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import DataType


@dataclass(frozen=True)
class Chunk:
    """Rows, and for a function of groups or window frames the start and the end of each."""

    rows: pa.RecordBatch
    ranges: list[tuple[int, int]]

    @staticmethod
    def read(stream: bytes, bounds: bytes) -> "Chunk":
        numbers = memoryview(bounds).cast("i").tolist()
        ranges = list(zip(numbers[::2], numbers[1::2], strict=True))
        return Chunk(pa.ipc.open_stream(stream).read_next_batch(), ranges)


Run = Callable[[Iterator[Chunk]], Iterator[pa.RecordBatch]]


class Task:
    """Task.java writes the spec."""

    def __init__(self, spec: dict[str, Any], command: bytes, schema: bytes) -> None:
        self.kind: str = spec["kind"]
        self.uses_pandas: bool = spec["usesPandas"]
        self.zone: str = spec["zone"]
        self.keys: int = spec["keys"]
        self.keywords: list[str] = spec["keywords"]
        self.properties: dict[str, str] = spec["properties"]
        self.batch_rows: int = spec["batchRows"]
        self.safe_casts: bool = spec["safeCasts"]
        self.columns_by_name: bool = spec["columnsByName"]
        self.binary_as_bytes: bool = spec["binaryAsBytes"]
        self.command = command
        self.output: pa.Schema = pa.ipc.open_stream(schema).schema

    @cached_property
    def _unpickled(self) -> tuple[Callable[..., Any], DataType]:
        function, result = pickle.loads(self.command)
        return function, result

    @property
    def function(self) -> Callable[..., Any]:
        return self._unpickled[0]

    @property
    def result(self) -> DataType:
        """The type that the user has declared."""
        return self._unpickled[1]

    def by_position(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, taking the named arguments as its last positional ones."""
        names = self.keywords
        if not names:
            return function
        first = -len(names)
        return lambda *values: function(
            *values[:first], **dict(zip(names, values[first:], strict=True))
        )

    def batch(self, columns: Sequence[pa.Array]) -> pa.RecordBatch:
        return pa.RecordBatch.from_arrays(columns, names=self.output.names)


def stream_of(batch: pa.RecordBatch) -> pa.Buffer:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.schema) as writer:
        writer.write_batch(batch)
    return sink.getvalue()


def sql_type(arrow_type: pa.DataType) -> DataType:
    return from_arrow_type(arrow_type, prefer_timestamp_ntz=True)


def require(value: object, wanted: type, name: str) -> None:
    if not isinstance(value, wanted):
        raise PySparkTypeError(
            errorClass="UDF_RETURN_TYPE",
            messageParameters={"expected": name, "actual": type(value).__name__},
        )


def failure(condition: str, **parameters: object) -> Exception:
    """One of PySpark's errors, with its words."""
    texts = {name: str(value) for name, value in parameters.items()}
    return PySparkRuntimeError(errorClass=condition, messageParameters=texts)


def require_names(found: Sequence[Any], wanted: Sequence[str]) -> None:
    def listed(label: str, names: set[Any]) -> str:
        return f" {label}: {', '.join(sorted(map(str, names)))}." if names else ""

    if set(found) != set(wanted):
        raise failure(
            "RESULT_COLUMN_NAMES_MISMATCH",
            missing=listed("Missing", set(wanted) - set(found)),
            extra=listed("Unexpected", set(found) - set(wanted)),
        )


def require_width(found: int, wanted: int) -> None:
    if found != wanted:
        raise failure("RESULT_COLUMN_SCHEMA_MISMATCH", expected=wanted, actual=found)
