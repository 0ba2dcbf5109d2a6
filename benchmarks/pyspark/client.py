"""Runs the PySpark workloads of the benchmarks on a Spark Connect server, one for each request.

Usage: client.py PORT FOLDER. A request is a line with a workload's name and its arguments,
and then a line with ";".
"""

import contextlib
import io
import json
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from features import FEATURES
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import DoubleType

ROOT = Path(__file__).resolve().parents[2]
PORT, FOLDER = int(sys.argv[1]), Path(sys.argv[2])
REMOTE = f"sc://127.0.0.1:{PORT}"
ROWS = 3_000_000
SECONDS_TO_LISTEN = 120

Rows = list[list[object]]


def connect() -> SparkSession:
    # The client's own retries wait for seconds, which would count as the server's start.
    deadline = time.monotonic() + SECONDS_TO_LISTEN
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", PORT)) == 0:
                break
        if time.monotonic() > deadline:
            raise TimeoutError("The server has not started.")
        time.sleep(0.01)
    builder = SparkSession.builder.remote(REMOTE).config("spark.sql.session.timeZone", "UTC")
    return builder.config("mullion.read.mode", "permissive").create()


@cache
def spark() -> SparkSession:
    return connect()


def events() -> DataFrame:
    return spark().read.parquet(str(FOLDER / "events.parquet"))


def rows(frame: DataFrame) -> Rows:
    return [list(row) for row in frame.collect()]


def make_data() -> Rows:
    random = np.random.default_rng(1)
    pages = np.array([f"/items/{number}" for number in range(200)])
    columns = {
        "user": random.integers(0, 100_000, ROWS),
        "page": pages[random.integers(0, len(pages), ROWS)],
        "amount": random.integers(0, 100_000, ROWS) / 100,
        "at": pd.to_datetime(1_700_000_000 + np.arange(ROWS), unit="s", utc=True).as_unit("us"),
    }
    pd.DataFrame(columns).to_parquet(FOLDER / "events.parquet", row_group_size=ROWS // 8)
    return []


def launch() -> Rows:
    return rows(spark().sql("SELECT 1"))


def trivial_x100() -> Rows:
    return [rows(spark().sql(f"SELECT {number}"))[0] for number in range(100)]


def jobs() -> Rows:
    sys.path.insert(0, str(ROOT / "conformance" / "pyspark"))
    import jobs as suite
    from support import Env

    # Each case has a session of its own, and the client gives a checkpoint to its oldest one.
    spark().stop()
    spark.cache_clear()
    printed: Rows = []
    for name, case in vars(suite).items():
        if name.startswith("case_"):
            session = connect()
            with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
                with contextlib.redirect_stdout(io.StringIO()) as out:
                    case(session, Env(Path(scratch), ROOT.parent / "shared" / "data", REMOTE))
            session.stop()
            printed.append([name, out.getvalue()])
    return printed


def pandas_scalar() -> Rows:
    @F.pandas_udf(DoubleType())
    def scaled(amount: pd.Series, user: pd.Series) -> pd.Series:
        return np.log1p(amount) * (user % 7)

    return rows(events().agg(F.sum(scaled("amount", "user"))))


def pandas_grouped() -> Rows:
    def centered(group: pd.DataFrame) -> pd.DataFrame:
        return group.assign(amount=group.amount - group.amount.mean())

    frame = events().select("page", "amount")
    result = frame.groupBy("page").applyInPandas(centered, frame.schema)
    return rows(result.agg(F.count("*"), F.sum(F.abs("amount"))))


def to_pandas() -> Rows:
    frame = events().toPandas()
    return [[len(frame), int(frame.user.sum()), frame.page.iloc[-1], str(frame["at"].max())]]


def sql(statement: str) -> Rows:
    return rows(spark().sql(statement))


def feature(request: str) -> Rows:
    name, path = request.split(" ", 1)
    answer = rows(FEATURES[name](spark().read.parquet(path)))
    return [[str(value) for value in row] for row in answer]


WORKLOADS: list[Callable[..., Rows]]
WORKLOADS = [make_data, launch, trivial_x100, jobs, pandas_scalar, pandas_grouped, to_pandas]
WORKLOADS += [sql, feature]

for line in sys.stdin:
    wanted, *arguments = line.strip().split(" ", 1)
    for workload in WORKLOADS:
        if workload.__name__ == wanted:
            try:
                answer: object = {"rows": workload(*arguments)}
            except Exception as error:
                answer = {"error": {"message": f"{workload.__name__}: {error}"[:500]}}
            print(json.dumps(answer), flush=True)
