"""The few steps that PySpark's own RDD class builds its other methods on, as DataFrame calls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, count, product
from typing import TYPE_CHECKING, Any

import pyarrow.compute as pc
import pyspark
from pyspark import StorageLevel
from pyspark.core.rdd import Partitioner, portable_hash
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import StructType

from mullion_submit import closures, tasks
from mullion_submit.refusals import refuse
from mullion_submit.sources import CHUNK_COLUMNS, Chunks, Rows, Source

if TYPE_CHECKING:
    from mullion_submit.context import SparkContext

_IDS = count()


class RDD(pyspark.RDD[Any]):
    """A source, or one more step on the partitions of another RDD."""

    ctx: "SparkContext"

    def __init__(
        self,
        ctx: "SparkContext",
        origin: "Source | tuple[RDD, tasks.Step]",
        partitioner: Partitioner | None = None,
    ) -> None:
        self.ctx = ctx
        self.partitioner = partitioner
        self.is_cached = False
        self.is_checkpointed = False
        self._origin = origin
        self._id = next(_IDS)
        self._name: str | None = None
        self._level = StorageLevel.NONE
        self._kept: Source | None = None
        # PySpark's sorts and groupings spill with it.
        self._jrdd_deserializer = ctx.serializer

    # Running

    def _pipeline(self) -> tuple[Source, list[tasks.Step]]:
        """The nearest source, and the steps from there to this RDD."""
        steps: list[tasks.Step] = []
        rdd = self
        while rdd._kept is None:
            if isinstance(rdd._origin, Source):
                return rdd._origin, steps
            rdd, step = rdd._origin
            steps.insert(0, step)
        return rdd._kept, steps

    def _at_hand(self, limit: int | None = None) -> list[Any] | None:
        return self._origin.elements(limit) if isinstance(self._origin, Source) else None

    def _computed(
        self, write: tasks.Writer, schema: StructType, parts: Sequence[int] | None = None
    ) -> tuple[DataFrame, bool]:
        """What the writer makes of the partitions, and whether accumulators' updates are in it."""
        source, steps = self._pipeline()
        pickle, reports = closures.pickled(steps)
        work = tasks.task(pickle, source.read, write, reports)
        return source.arranged(parts).mapInArrow(work, schema), reports

    def _stored(self, write: tasks.Writer = tasks.write_chunks) -> DataFrame:
        """Computes the chunks now. The server keeps them for as long as the result is in use."""
        chunks, reports = self._computed(write, CHUNK_COLUMNS)
        chunks = chunks.localCheckpoint()
        if not reports:
            return chunks
        closures.accumulate(_unpickled(chunks.where(F.col("part") == tasks.UPDATES).toArrow()))
        return chunks.where(F.col("part") != tasks.UPDATES)

    def _collected(self, parts: Sequence[int] | None) -> list[Any]:
        frame, _ = self._computed(tasks.write_chunks, CHUNK_COLUMNS, parts)
        chunks = frame.toArrow().sort_by("place")
        is_update = pc.equal(chunks["part"], tasks.UPDATES)
        closures.accumulate(_unpickled(chunks.filter(is_update)))
        return list(_unpickled(chunks.filter(pc.invert(is_update))))

    def as_frame(self, schema: StructType) -> DataFrame:
        """The elements, which fit the schema, as rows."""
        rows, reports = self._computed(tasks.row_writer(schema), schema)
        if not reports:
            return rows
        # Rows have no room for updates, so the steps that make them run now.
        return RDD(self.ctx, Chunks(self.getNumPartitions, self._stored)).as_frame(schema)

    # Actions

    def getNumPartitions(self) -> int:
        return self._pipeline()[0].count

    def collect(self) -> list[Any]:
        elements = self._at_hand()
        return self._collected(None) if elements is None else elements

    def take(self, num: int) -> list[Any]:
        elements = self._at_hand(max(0, num))
        return super().take(num) if elements is None else elements

    def isEmpty(self) -> bool:
        return not self.take(1)

    def count(self) -> int:
        return self._origin.frame.count() if isinstance(self._origin, Rows) else super().count()

    def toLocalIterator(self, prefetchPartitions: bool = False) -> Iterator[Any]:
        parts = range(self.getNumPartitions())
        return chain.from_iterable(self._collected([part]) for part in parts)

    def lines(self) -> DataFrame:
        """The text of each element, in the column `value`."""
        texts = self.map(lambda item: (item.decode() if isinstance(item, bytes) else str(item),))
        return _own(texts).as_frame(StructType().add("value", "string"))

    def saveAsTextFile(self, path: str, compressionCodecClass: str | None = None) -> None:
        # org.apache.hadoop.io.compress.GzipCodec is "gzip".
        codec = (compressionCodecClass or "none").rpartition(".")[2].removesuffix("Codec").lower()
        self.lines().write.text(path, compression=codec)

    def toDF(self, schema: Any = None, sampleRatio: float | None = None) -> DataFrame:
        return self.ctx.session.createDataFrame(self, schema, sampleRatio)

    # Transformations

    def mapPartitionsWithIndex(self, f: tasks.Step, preservesPartitioning: bool = False) -> "RDD":
        return RDD(self.ctx, (self, f), self.partitioner if preservesPartitioning else None)

    def partitionBy(
        self, numPartitions: int | None, partitionFunc: Callable[[Any], int] = portable_hash
    ) -> "RDD":
        width = self._defaultReducePartitions() if numPartitions is None else numPartitions
        partitioner = Partitioner(width, partitionFunc)
        if self.partitioner == partitioner:
            return self
        shuffled = Chunks(lambda: width, lambda: self._stored(tasks.shuffle_writer(partitioner)))
        return RDD(self.ctx, shuffled, partitioner)

    def coalesce(self, numPartitions: int, shuffle: bool = False) -> pyspark.RDD[Any]:
        if numPartitions <= 0:
            raise ValueError("Number of partitions must be positive.")
        if shuffle:
            dealt = self.mapPartitionsWithIndex(lambda part, items: enumerate(items, part))
            return dealt.partitionBy(numPartitions, int).values()
        before = self.getNumPartitions()
        after = min(before, numPartitions)
        return regrouped([self], after, lambda part: F.floor(((part + 1) * after - 1) / before))

    def union(self, other: pyspark.RDD[Any]) -> "RDD":
        return union([self, other])

    def zip(self, other: pyspark.RDD[Any]) -> pyspark.RDD[Any]:
        width = self.getNumPartitions()
        if width != other.getNumPartitions():
            raise ValueError("Can only zip with RDD which has the same number of partitions")
        sides = regrouped([self.glom(), other.glom()], width, lambda part: part % width)
        return sides.mapPartitions(lambda both: zip(*both, strict=True))

    def cartesian(self, other: pyspark.RDD[Any]) -> pyspark.RDD[Any]:
        left, right = self.getNumPartitions(), other.getNumPartitions()

        def meetings(part: Column) -> Column:
            in_row = F.sequence(part * right, part * right + (right - 1))
            in_column = F.sequence(part - left, part - left + (left - 1) * right, F.lit(right))
            return F.explode(F.when(part < left, in_row).otherwise(in_column))

        sides = regrouped([self.glom(), other.glom()], left * right, meetings)
        return sides.mapPartitions(lambda both: product(*both))

    # Keeping and naming

    def persist(self, storageLevel: StorageLevel = StorageLevel.MEMORY_ONLY) -> "RDD":
        self.is_cached, self._level = True, storageLevel
        self._keep()
        return self

    def unpersist(self, blocking: bool = False) -> "RDD":
        self.is_cached, self._level = False, StorageLevel.NONE
        if not self.is_checkpointed:
            self._kept = None
        return self

    def checkpoint(self) -> None:
        self.is_checkpointed = True
        self._keep()

    def isCheckpointed(self) -> bool:
        return self.is_checkpointed

    localCheckpoint = checkpoint
    isLocallyCheckpointed = isCheckpointed

    def _keep(self) -> None:
        if self._kept is None:
            plain = RDD(self.ctx, self._origin)
            self._kept = Chunks(plain.getNumPartitions, plain._stored)

    def getStorageLevel(self) -> StorageLevel:
        return self._level

    def name(self) -> str | None:
        return self._name

    def setName(self, name: str) -> "RDD":
        self._name = name
        return self

    def __repr__(self) -> str:
        return f"{self._name or 'PythonRDD'}[{self._id}]"


def union(rdds: Sequence[pyspark.RDD[Any]]) -> RDD:
    """As in Spark, RDDs that are partitioned alike stay so."""
    partitioner = rdds[0].partitioner
    if partitioner is None or not all(rdd.partitioner == partitioner for rdd in rdds):
        return regrouped(rdds, sum(rdd.getNumPartitions() for rdd in rdds), lambda part: part)
    width = partitioner.numPartitions
    aligned = regrouped(rdds, width, lambda part: part % width)
    aligned.partitioner = partitioner
    return aligned


def regrouped(
    rdds: Sequence[pyspark.RDD[Any]], width: int, target: Callable[[Column], Column]
) -> RDD:
    """Numbers the partitions of all the RDDs in a row, and moves each whole to its target."""

    def rows() -> DataFrame:
        frames, first = [], 0
        for rdd in map(_own, rdds):
            part, place = F.col("part").cast("long") + first, F.col("place") + first * tasks.PLACES
            frames.append(rdd._stored().select(part.alias("part"), place.alias("place"), "data"))
            first += rdd.getNumPartitions()
        moved = reduce(lambda left, right: left.union(right), frames)
        moved = moved.select(target(F.col("part")).alias("part"), "place", "data")
        return moved.withColumn("part", F.col("part").cast("int"))

    return RDD(_own(rdds[0]).ctx, Chunks(lambda: width, rows))


def _own(rdd: pyspark.RDD[Any]) -> RDD:
    if not isinstance(rdd, RDD):
        raise TypeError(f"An RDD is needed here, not {type(rdd).__name__}.")
    return rdd


def _unpickled(chunks: Any) -> Iterable[Any]:
    return chain.from_iterable(map(tasks.read_chunks, chunks.to_batches()))


refuse(
    RDD,
    """
    _jrdd barrier cleanShuffleDependencies collectWithJobGroup countApprox countApproxDistinct
    getCheckpointFile getResourceProfile meanApprox saveAsHadoopDataset saveAsHadoopFile
    saveAsNewAPIHadoopDataset saveAsNewAPIHadoopFile saveAsPickleFile saveAsSequenceFile sumApprox
    toDebugString withResources
    """.split(),
)
