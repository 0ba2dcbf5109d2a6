"""SparkContext, on a Spark Connect session."""

import getpass
import importlib
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any, ClassVar
from urllib.parse import unquote

import pyspark
from pyspark import SparkConf, accumulators
from pyspark.serializers import AutoBatchedSerializer, CPickleSerializer
from pyspark.sql import functions as F
from pyspark.sql.connect import session as connect

from mullion_submit import launch, rdd
from mullion_submit.closures import Accumulator
from mullion_submit.rdd import RDD
from mullion_submit.refusals import Unsupported, refuse
from mullion_submit.session import SparkSession
from mullion_submit.shared import Broadcast
from mullion_submit.sources import Local, Rows, Values

MASTER = "spark.master"
LOG_LEVELS = ("ALL", "DEBUG", "ERROR", "FATAL", "INFO", "OFF", "TRACE", "WARN")
JOB_GROUP = "spark.jobGroup.id"
ACCUMULATOR_PARAMS = (
    (int, accumulators.INT_ACCUMULATOR_PARAM),
    (float, accumulators.FLOAT_ACCUMULATOR_PARAM),
    (complex, accumulators.COMPLEX_ACCUMULATOR_PARAM),
)
_ACCUMULATOR_IDS = count()


class SparkContext(pyspark.SparkContext):
    _running: ClassVar["SparkContext | None"] = None

    def __init__(
        self,
        master: str | None = None,
        appName: str | None = None,
        sparkHome: str | None = None,
        pyFiles: list[str] | None = None,
        environment: dict[str, Any] | None = None,
        batchSize: int = 0,
        serializer: Any = None,
        conf: SparkConf | None = None,
    ) -> None:
        self._conf = SparkConf().setAll(conf.getAll() if conf else [])
        for key, value in {MASTER: master, "spark.app.name": appName}.items():
            if value:
                self._conf.set(key, value)
        self._conf.setExecutorEnv(pairs=list((environment or {}).items()))
        self._choose_master()
        self._started = int(time.time() * 1000)
        self._conf.setIfMissing("spark.app.id", f"local-{self._started}")
        self.master = self._conf.get(MASTER, "local[*]")
        self.appName = self._conf.get("spark.app.name", "")
        self.serializer = AutoBatchedSerializer(CPickleSerializer())  # type: ignore[no-untyped-call]
        self._properties = threading.local()
        self._checkpoint_folder = self._conf.get("spark.checkpoint.dir")
        with self._lock:
            if SparkContext._running is not None:
                raise ValueError("Cannot run multiple SparkContexts at once. Use getOrCreate().")
            self.session = SparkSession(self)
            SparkContext._running = self
        connect.SparkSession._set_default_and_active_session(self.session)
        for path in self._listed("spark.files"):
            self.addFile(path)
        for path in self._listed("spark.submit.pyFiles") + (pyFiles or []):
            self.addPyFile(path)

    def _choose_master(self) -> None:
        """The command line wins, so that a script with .master("local") can go to a cluster."""
        given, written = launch.settings().get(MASTER), self._conf.get(MASTER)
        if given is not None and written != given:
            launch.notice(f"The master is {given}, as submitted, and not the script's {written}.")
            self._conf.set(MASTER, given)
        if given is None and (threads := self._local_threads()):
            self._conf.setIfMissing("mullion.threads", str(threads))

    def _local_threads(self) -> int | None:
        local = re.fullmatch(r"local(?:\[\s*(\d+)\s*(?:,.*)?])?", self._conf.get(MASTER, ""))
        return int(local[1] or 1) if local else None

    def _listed(self, key: str) -> list[str]:
        return [path.strip() for path in self._conf.get(key, "").split(",") if path.strip()]

    @classmethod
    def getOrCreate(cls, conf: SparkConf | None = None) -> "SparkContext":
        with cls._lock:
            return SparkContext._running or SparkContext(conf=conf)

    def stop(self) -> None:
        with self._lock:
            if SparkContext._running is self:
                SparkContext._running = None
                connect.SparkSession.stop(self.session)

    # Facts

    @property
    def version(self) -> str:
        return self.session.version

    @property
    def applicationId(self) -> str:
        return self._conf.get("spark.app.id", "")

    @property
    def uiWebUrl(self) -> None:
        return None

    @property
    def startTime(self) -> int:
        return self._started

    @property
    def defaultParallelism(self) -> int:
        usual = self._local_threads() or os.cpu_count() or 1
        return int(self._conf.get("spark.default.parallelism") or usual)

    @property
    def defaultMinPartitions(self) -> int:
        return min(self.defaultParallelism, 2)

    def sparkUser(self) -> str:
        return getpass.getuser()

    def __repr__(self) -> str:
        return f"<SparkContext master={self.master} appName={self.appName}>"

    # RDDs

    def parallelize(self, c: Iterable[Any], numSlices: int | None = None) -> pyspark.RDD[Any]:
        width = self.defaultParallelism if numSlices is None else int(numSlices)
        if width <= 0:
            raise ValueError("Number of partitions must be positive.")
        if isinstance(c, range) and c:
            return super().parallelize(c, width)
        return RDD(self, Local(self.session, list(c), width))

    def emptyRDD(self) -> pyspark.RDD[Any]:
        return self.parallelize([], 1)

    def textFile(
        self, name: str, minPartitions: int | None = None, use_unicode: bool = True
    ) -> pyspark.RDD[Any]:
        text = F.col("value").cast("string" if use_unicode else "binary")
        lines = self.session.read.text(_paths(name)).select(text)
        return RDD(self, Values(lines, minPartitions or self.defaultMinPartitions))

    def wholeTextFiles(
        self, path: str, minPartitions: int | None = None, use_unicode: bool = True
    ) -> pyspark.RDD[Any]:
        files = self.session.read.text(_paths(path), wholetext=True).select(
            F.regexp_replace(F.input_file_name(), "^file:///", "file:/").alias("name"),
            F.col("value").cast("string" if use_unicode else "binary"),
        )
        return RDD(self, Rows(files)).map(lambda file: (unquote(file[0]), file[1]))

    def union(self, rdds: list[pyspark.RDD[Any]]) -> pyspark.RDD[Any]:
        return rdd.union(rdds)

    def runJob(
        self,
        rdd: Any,
        partitionFunc: Callable[[Iterable[Any]], Iterable[Any]],
        partitions: Sequence[int] | None = None,
        allowLocal: bool = False,
    ) -> list[Any]:
        results: list[Any] = rdd.mapPartitions(partitionFunc)._collected(partitions)
        return results

    # What functions share

    def broadcast(self, value: Any) -> Any:
        return Broadcast.of(value)

    def accumulator(self, value: Any, accum_param: Any = None) -> Accumulator:
        usual = (param for kind, param in ACCUMULATOR_PARAMS if isinstance(value, kind))
        param = accum_param or next(usual, None)
        if param is None:
            raise TypeError(f"No default accumulator param for type {type(value)}")
        return Accumulator(next(_ACCUMULATOR_IDS), value, param)

    def addFile(self, path: str, recursive: bool = False) -> None:
        link(path)

    def addPyFile(self, path: str) -> None:
        self.session.addArtifacts(str(importable(path)), pyfile=True)

    # Settings

    def setLogLevel(self, logLevel: str) -> None:
        """Mullion writes no log, at any level."""
        if logLevel.upper() not in LOG_LEVELS:
            raise ValueError(f"The log level {logLevel} is none of {', '.join(LOG_LEVELS)}.")

    def setCheckpointDir(self, dirName: str) -> None:
        self._checkpoint_folder = dirName
        self.session.configure({"spark.checkpoint.dir": dirName})

    def getCheckpointDir(self) -> str | None:
        return self._checkpoint_folder

    @property
    def _jsc(self) -> Any:
        return _JavaContext(self.session)

    def setLocalProperty(self, key: str, value: str | None) -> None:
        vars(self._properties)[key] = value

    def getLocalProperty(self, key: str) -> str | None:
        return vars(self._properties).get(key)

    def setJobDescription(self, value: str) -> None:
        self.setLocalProperty("spark.job.description", value)

    def setJobGroup(self, groupId: str, description: str, interruptOnCancel: bool = False) -> None:
        if (earlier := self.getLocalProperty(JOB_GROUP)) is not None:
            self.session.removeTag(_tag(earlier))
        self.session.addTag(_tag(groupId))
        self.setLocalProperty(JOB_GROUP, groupId)
        self.setJobDescription(description)

    def cancelJobGroup(self, groupId: str) -> None:
        self.session.interruptTag(_tag(groupId))

    def cancelAllJobs(self) -> None:
        self.session.interruptAll()


class _JavaContext:
    """Scripts give storage its keys through sc._jsc.hadoopConfiguration()."""

    def __init__(self, session: SparkSession) -> None:
        self._settings = session.conf

    def hadoopConfiguration(self) -> SimpleNamespace:
        return SimpleNamespace(
            set=lambda key, value: self._settings.set(f"spark.hadoop.{key}", value),
            get=lambda key, usual=None: self._settings.get(f"spark.hadoop.{key}", usual),
        )

    def __getattr__(self, name: str) -> Any:
        raise Unsupported(f"SparkContext._jsc.{name}")


def link(written: str) -> Path:
    """Makes a local file one of SparkFiles, under its own name or the one after a #."""
    path, _, name = re.sub("^(file|local):(//)?", "", written).partition("#")
    if not os.path.exists(path):
        raise FileNotFoundError(f"There is no local file {path}.")
    file, entry = Path(path).resolve(), launch.FILES / Path(name or path).name
    launch.FILES.mkdir(exist_ok=True)
    if not entry.is_symlink():
        entry.symlink_to(file)
    elif entry.readlink() != file:
        raise ValueError(f"{file} and {entry.readlink()} cannot both be added as {entry.name}.")
    return entry


def importable(written: str) -> Path:
    """Lets this process import a .py file, or the modules in an archive."""
    entry = link(written)
    place = str(launch.FILES if entry.suffix == ".py" else entry)
    if place not in sys.path:
        sys.path.insert(0, place)
    importlib.invalidate_caches()
    return entry


def _paths(names: str) -> list[str]:
    """Splits at the commas that are outside a glob's braces."""
    return re.split(r",(?![^{]*})", names)


def _tag(group: str) -> str:
    # A tag may hold no comma.
    return f"group-{group.encode().hex()}"


refuse(
    SparkContext,
    """
    _gateway _jvm addArchive addJobTag binaryFiles binaryRecords cancelJobsWithTag clearJobTags
    dump_profiles getJobTags hadoopFile hadoopRDD listArchives listFiles newAPIHadoopFile
    newAPIHadoopRDD pickleFile removeJobTag resources sequenceFile setInterruptOnCancel
    show_profiles statusTracker
    """.split(),
)
