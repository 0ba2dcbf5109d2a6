"""A Spark Connect session with the members that only a classic one has."""

import tempfile
from typing import TYPE_CHECKING, Any

import pyspark.sql
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.connect import readwriter
from pyspark.sql.connect import session as connect
from pyspark.sql.connect.client import DefaultChannelBuilder

from mullion_submit import launch
from mullion_submit.frames import frame_of
from mullion_submit.rdd import RDD

if TYPE_CHECKING:
    from mullion_submit.context import SparkContext


class SparkSession(connect.SparkSession, pyspark.sql.SparkSession):  # type: ignore[misc]
    builder = pyspark.sql.SparkSession.__dict__["builder"]

    def __new__(cls, sparkContext: "SparkContext") -> "SparkSession":
        self = object.__new__(cls)
        self._context = sparkContext
        # A proxy from the environment must not be given the token.
        channel = DefaultChannelBuilder(launch.address(), [("grpc.enable_http_proxy", 0)])
        connect.SparkSession.__init__(self, channel)
        self.configure(dict(sparkContext.getConf().getAll()))
        return self

    def __init__(self, *_arguments: Any, **_named: Any) -> None:
        """Python calls this again when a script's SparkSession(sc) gives it an existing one."""

    _context: "SparkContext"

    def configure(self, settings: dict[str, Any]) -> None:
        """The server has the command line's settings, and fails for none that it cannot change."""
        given = launch.settings()
        changed = {key: value for key, value in settings.items() if given.get(key) != value}
        if changed:
            self.conf._set_all(changed, silent=True)

    @property
    def sparkContext(self) -> "SparkContext":
        return self._context

    @property
    def read(self) -> "DataFrameReader":  # type: ignore[override]
        return DataFrameReader(self)

    def newSession(self) -> "SparkSession":
        return SparkSession(self._context)

    def createDataFrame(  # type: ignore[override]
        self,
        data: Any,
        schema: Any = None,
        samplingRatio: float | None = None,
        verifySchema: bool | None = True,
    ) -> DataFrame:
        if isinstance(data, RDD):
            return frame_of(self, data, schema, samplingRatio, bool(verifySchema))
        return super().createDataFrame(data, schema)

    def stop(self) -> None:
        self._context.stop()


class DataFrameReader(readwriter.DataFrameReader):
    """Also reads the lines of an RDD, by way of files that last until the script ends."""

    def json(self, path: Any, *arguments: Any, **options: Any) -> DataFrame:  # type: ignore[override]
        if isinstance(path, RDD):
            # Each element is one document, whatever multiLine says.
            options["multiLine"] = False
            path = _written(path.lines().select(F.translate("value", "\r\n", "  ")))
        return super().json(path, *arguments, **options)

    def csv(self, path: Any, *arguments: Any, **options: Any) -> DataFrame:  # type: ignore[override]
        if isinstance(path, RDD):
            # In several files, the first line of each would be taken for the header.
            path = _written(path.lines().coalesce(1))
        return super().csv(path, *arguments, **options)


def _written(lines: DataFrame) -> str:
    folder = f"file:{tempfile.mkdtemp(dir=launch.FOLDER)}/lines"
    lines.write.text(folder)
    return folder
