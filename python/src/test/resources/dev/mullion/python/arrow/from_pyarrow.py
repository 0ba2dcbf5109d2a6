"""Writes from_pyarrow.arrows: types that pyarrow may send, and Mullion never writes."""

from decimal import Decimal
from pathlib import Path

import pyarrow as pa

LONG = "a text too long to lie inside its view"
columns = {
    "u8": pa.array([255, None], pa.uint8()),
    "u32": pa.array([2**32 - 1, None], pa.uint32()),
    "u64": pa.array([2**64 - 1, None], pa.uint64()),
    "half": pa.array([1.5, None], pa.float32()).cast(pa.float16()),
    "large": pa.array(["é", None], pa.large_string()),
    "view": pa.array([LONG, "short"], pa.string_view()),
    "fixed": pa.array([b"ab", None], pa.binary(2)),
    "words": pa.array(["x", None]).dictionary_encode(),
    "date64": pa.array([-86_400_000, None], pa.date64()),
    "seconds": pa.array([1, None], pa.timestamp("s", "Asia/Tokyo")),
    "nanos": pa.array([-1, 1999], pa.timestamp("ns")),
    "millis": pa.array([2, None], pa.duration("ms")),
    "wide": pa.array([Decimal("-1.25"), None], pa.decimal256(20, 2)),
    "pairs": pa.array([[1, 2], None], pa.list_(pa.int16(), 2)),
    "lists": pa.array([[], [None]], pa.large_list(pa.null())),
    "sliced": pa.array([[0], [1], [2, 3]], pa.list_(pa.int32()))[1:],
}
batch = pa.record_batch(columns)
with pa.ipc.new_stream(Path(__file__).with_suffix(".arrows"), batch.schema) as writer:
    writer.write_batch(batch)
