"""What the suites share: the environment of a case, the data sets and stable printing."""

import contextlib
import io
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession


class NoData(Exception):
    """The case reads data sets, and their directory is not there."""


@dataclass(frozen=True)
class Env:
    """An empty directory of the case's own, the directory of the data sets, and the server."""

    tmp: Path
    data_directory: Path
    remote: str

    @property
    def data(self) -> Path:
        if not self.data_directory.is_dir():
            raise NoData
        return self.data_directory

    def path(self, name: str) -> str:
        return str(self.tmp / name)

    def write(self, name: str, *lines: str) -> str:
        """Creates a text file in one step, so that a streaming source never sees half of it."""
        staged, target = self.tmp / ".staged", self.tmp / name
        target.parent.mkdir(parents=True, exist_ok=True)
        staged.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return str(staged.rename(target))

    def folders(self, name: str) -> list[str]:
        """The partition folders under a written data set."""
        root = self.tmp / name
        return sorted(str(p.relative_to(root)) for p in root.rglob("*=*") if p.is_dir())


def flights(spark: SparkSession, env: Env) -> DataFrame:
    return spark.read.parquet(str(env.data / "flights-3m.parquet"))


def airports(spark: SparkSession, env: Env) -> DataFrame:
    return spark.read.csv(str(env.data / "airports.csv"), header=True, inferSchema=True, escape='"')


def birdstrikes(spark: SparkSession, env: Env) -> DataFrame:
    return spark.read.csv(str(env.data / "birdstrikes.csv"), header=True, inferSchema=True)


def dump(df: DataFrame, ordered: bool = False) -> None:
    """Prints the schema and every row; sorted as text unless the query itself fixes the order."""
    rows = [" | ".join(map(str, row)) for row in df.collect()]
    print(df.schema.simpleString(), *(rows if ordered else sorted(rows)), sep="\n")


def fails(action: Callable[[], object]) -> None:
    """Prints the class and main condition of the error an action raises, but not its wording."""
    try:
        action()
    except PySparkException as error:
        condition = (error.getCondition() or "_").split(".")[0]
        unnamed = condition.startswith("_")  # Spark numbers the errors it has not yet named.
        print(type(error).__name__ if unnamed else f"{type(error).__name__} {condition}")
    else:
        print("no error")


def captured(action: Callable[[], object]) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        action()
    return out.getvalue()


def unique(prefix: str) -> str:
    """A name for something that outlives the session. Never print it."""
    return f"{prefix}_{uuid.uuid4().hex[:12]}"


@contextlib.contextmanager
def scratch_table(spark: SparkSession) -> Iterator[str]:
    name = unique("t")
    try:
        yield name
    finally:
        spark.sql(f"DROP TABLE IF EXISTS {name}")
