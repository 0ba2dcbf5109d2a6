#!/usr/bin/env python3
"""Runs the docstring examples of the installed PySpark against a Spark Connect server.

One docstring is one test, run in a fresh session. By default only the docstrings named in
doctests.baseline.txt (those that pass on Spark itself) are run. doctests.kept.txt names those of
them that Mullion must go on passing.
"""

import argparse
import contextlib
import doctest
import importlib
import re
import sys
from functools import partial
from pathlib import Path

from isolation import TimeLimit, remote_url, run_isolated
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

PACKAGE = "pyspark.sql."
MODULES = {
    "dataframe": "dataframe",
    "column": "column",
    "group": "group",
    "window": "window",
    "readwriter": "readwriter",
    "catalog": "catalog",
    "session": "session",
    "functions": "functions.builtin",
}
BASELINE = Path(__file__).with_name("doctests.baseline.txt")
KEPT = Path(__file__).with_name("doctests.kept.txt")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE | doctest.IGNORE_EXCEPTION_DETAIL

# Examples that build or stop a session could start a server or reach another one.
LEAVES_THE_GIVEN_SERVER = re.compile(r"\.builder\b|\bspark\.stop\(|sc://|jdbc:|[\"']socket[\"']")
# Tables and functions outlive a session, and not every docstring drops the ones it makes.
LEFT_BEHIND = {
    "TABLE": re.compile(r"(?:(?:toTable|saveAsTable|createTable)\(\s*.|CREATE TABLE )(\w+)[\"' ]"),
    "FUNCTION": re.compile(r"CREATE FUNCTION (\w+) "),
}


def runnable(test: doctest.DocTest) -> bool:
    sources = [e.source for e in test.examples if not e.options.get(doctest.SKIP)]
    return bool(sources) and not any(map(LEAVES_THE_GIVEN_SERVER.search, sources))


def discover(module: str) -> dict[str, doctest.DocTest]:
    found = doctest.DocTestFinder().find(importlib.import_module(PACKAGE + MODULES[module]))
    return {test.name.removeprefix(PACKAGE): test for test in found if runnable(test)}


def drop_leftovers(test: doctest.DocTest, spark: SparkSession) -> None:
    source = "".join(e.source for e in test.examples if not e.options.get(doctest.SKIP))
    for kind, pattern in LEFT_BEHIND.items():
        for name in set(pattern.findall(source)):
            with contextlib.suppress(PySparkException):
                spark.sql(f"DROP {kind} IF EXISTS {name}")


def first_failure(test: doctest.DocTest, spark: SparkSession, _scratch: Path) -> str:
    """Describes the first example that goes wrong; empty when all of them pass."""
    test.globs["spark"] = spark
    try:
        doctest.DebugRunner(verbose=False, optionflags=FLAGS).run(test)
    except doctest.DocTestFailure as failure:
        return f">>> {failure.example.source}expected:\n{failure.example.want}got:\n{failure.got}"
    except doctest.UnexpectedException as failure:
        error = failure.exc_info[1]
        if isinstance(error, TimeLimit):
            raise error from None
        return f">>> {failure.example.source}{type(error).__name__}: {str(error)[:300]}"
    finally:
        drop_leftovers(test, spark)
    return ""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--remote", required=True, type=remote_url)
    parser.add_argument("--module", action="append", choices=MODULES, help="may be repeated")
    parser.add_argument("-k", default="", metavar="SUBSTRING", help="only names containing this")
    parser.add_argument("--timeout", type=int, default=60, help="seconds for each docstring")
    parser.add_argument("--all", action="store_true", help="also run those outside the baseline")
    parser.add_argument("--record", action="store_true", help="run all and update the baseline")
    parser.add_argument("--kept", action="store_true", help="run only the kept ones")
    parser.add_argument("--keep", action="store_true", help="add those that pass to the kept ones")
    parser.add_argument("-v", "--verbose", action="store_true", help="show why each one fails")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    baseline = set(BASELINE.read_text().split()) if BASELINE.exists() else set()
    kept = set(KEPT.read_text().split())
    chosen = kept if args.kept else baseline
    passed: set[str] = set()
    failed: set[str] = set()
    for module in args.module or MODULES:
        for name, test in discover(module).items():
            if args.k not in name or not (args.all or args.record or name in chosen):
                continue
            outcome = run_isolated(args.remote, args.timeout, partial(first_failure, test))
            problem = outcome.error or outcome.text
            (failed if problem else passed).add(name)
            if problem or not args.kept:
                print("FAIL" if problem else "ok  ", name, flush=True)
            if problem and args.verbose:
                print("\n".join("     " + line for line in problem.splitlines()[:30]), flush=True)
        if args.record:
            BASELINE.write_text("".join(f"{n}\n" for n in sorted((baseline - failed) | passed)))
    if args.keep:
        KEPT.write_text("".join(f"{name}\n" for name in sorted(kept | (passed & baseline))))
    print(f"{len(passed)} passed, {len(failed)} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
