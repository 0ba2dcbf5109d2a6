"""What workers run for an RDD. It travels inside each pickle, so it imports none of this package.

A task reads batches that are sorted by `part`, the number of the RDD's partition, and by `place`.
Each partition begins with one row that only marks it, so that an empty one is computed too.
"""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, groupby, islice
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark import accumulators, cloudpickle
from pyspark.sql.conversion import ArrowTableToRowsConversion, LocalDataToArrowConversion
from pyspark.sql.types import StructType

Step = Callable[[int, Iterable[Any]], Iterable[Any]]
Reader = Callable[[pa.RecordBatch], Iterable[Any]]
Writer = Callable[[int, Iterable[Any]], Iterator[pa.RecordBatch]]

CHUNKS = pa.schema([("part", pa.int32()), ("place", pa.int64()), ("data", pa.binary())])
# A chunk's place is the partition that wrote it, times this, plus its number there.
PLACES = 1 << 32
# The `part` of a chunk that holds what a task added to accumulators.
UPDATES = -1
CHUNK_BYTES = 1 << 20
ROWS_PER_BATCH = 4096
PAIRS_PER_ROUND = 1 << 16


def task(
    steps: bytes, read: Reader, write: Writer, reports: bool
) -> Callable[[Iterable[pa.RecordBatch]], Iterator[pa.RecordBatch]]:
    """The function for mapInArrow. As in Spark, each partition gets fresh copies of closures."""

    def run(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        registry = accumulators._accumulatorRegistry
        for part, runs in groupby(_runs(batches), itemgetter(0)):
            registry.clear()
            items: Iterable[Any] = chain.from_iterable(
                read(rows) for _, rows in runs if rows.num_rows
            )
            for step in pickle.loads(steps):
                items = step(part, items)
            yield from write(part, items)
            if reports:
                updates = [(key, each._value) for key, each in registry.items()]
                yield chunk_batch([(UPDATES, part, dumps(updates))])

    return run


def _runs(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[int, pa.RecordBatch]]:
    """Cuts batches where the partition changes, and drops the marks and the first two columns."""
    for batch in batches:
        runs = pc.run_end_encode(batch.column(0))
        rows = batch.select(range(2, batch.num_columns))
        start = 0
        for part, end in zip(runs.values.to_pylist(), runs.run_ends.to_pylist(), strict=True):
            start += batch.column(1)[start].as_py() < 0
            yield part, rows.slice(start, end - start)
            start = end


def dumps(items: list[Any]) -> bytes:
    # Classes that the script declares exist in no other process, so plain pickle will not do.
    data: bytes = cloudpickle.dumps(items)
    return data


def chunk_batch(chunks: list[tuple[int, int, bytes]]) -> pa.RecordBatch:
    columns = [[chunk[column] for chunk in chunks] for column in range(len(CHUNKS))]
    return pa.record_batch(columns, schema=CHUNKS)


def read_chunks(batch: pa.RecordBatch) -> Iterable[Any]:
    return chain.from_iterable(pickle.loads(data.as_py()) for data in batch.column("data"))


def write_chunks(part: int, items: Iterable[Any]) -> Iterator[pa.RecordBatch]:
    rest, places, size = iter(items), count(part * PLACES), 16
    while chunk := list(islice(rest, size)):
        data = dumps(chunk)
        yield chunk_batch([(part, next(places), data)])
        size = max(1, min(size * 8, size * CHUNK_BYTES // len(data)))


def shuffle_writer(partition_of: Callable[[Any], int]) -> Writer:
    def write(part: int, pairs: Iterable[Any]) -> Iterator[pa.RecordBatch]:
        rest, places, size = iter(pairs), count(part * PLACES), 1024
        while True:
            buckets = defaultdict(list)
            for key, value in islice(rest, size):
                buckets[partition_of(key)].append((key, value))
            if not buckets:
                return
            batch = chunk_batch([(to, next(places), dumps(of)) for to, of in buckets.items()])
            yield batch
            size = max(1, min(PAIRS_PER_ROUND, size * 16 * CHUNK_BYTES // batch.nbytes))

    return write


def row_reader(schema: StructType) -> Reader:
    def read(batch: pa.RecordBatch) -> Iterable[Any]:
        table = pa.Table.from_batches([batch])
        return ArrowTableToRowsConversion.convert(table, schema, binary_as_bytes=True)

    return read


def read_values(batch: pa.RecordBatch) -> Iterable[Any]:
    values: list[Any] = batch.column(0).to_pylist()
    return values


def row_writer(schema: StructType) -> Writer:
    def write(_part: int, rows: Iterable[Any]) -> Iterator[pa.RecordBatch]:
        rest = iter(rows)
        while some := list(islice(rest, ROWS_PER_BATCH)):
            yield from LocalDataToArrowConversion.convert(some, schema, False).to_batches()

    return write
