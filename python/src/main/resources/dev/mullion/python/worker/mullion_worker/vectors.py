"""What pandas and pyarrow functions have in common."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

import pyarrow as pa

Slicer = Callable[[int, int], Any]


class Library(Protocol):
    """Turns Arrow data into a library's objects, and checks and converts what comes back."""

    udf_name: str

    def argument(self, column: pa.Array, name: str) -> Any:
        """A column for a scalar function."""

    def result(self, value: Any) -> pa.Array:
        """What a scalar function has given."""

    def column_slices(self, column: pa.Array, name: str) -> Slicer:
        """Gives the values of a range, for an aggregate."""

    def summaries(self, values: list[Any]) -> pa.Array:
        """What an aggregate has given for each range."""

    def batch(self, rows: pa.RecordBatch) -> Any:
        """Rows for a function of a partition."""

    def mapped(self, value: Any) -> pa.RecordBatch:
        """What a function of a partition has yielded."""

    def table_slices(self, rows: pa.RecordBatch, as_batches: bool) -> Slicer:
        """Gives the rows of a range, for a function of groups."""

    def keys(self, rows: pa.RecordBatch) -> list[tuple[Any, ...]]:
        """Each row as the key of a group."""

    def tables(self, values: Iterable[Any]) -> pa.RecordBatch:
        """What a function of groups has given for several of them."""
