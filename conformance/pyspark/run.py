#!/usr/bin/env python3
"""Runs suites of PySpark programs against a Spark Connect server and checks what they print.

A suite is a Python file of functions case_*(spark, env). What each one prints is compared with
SUITE.expected.json. The server must see the same file system as this process.
"""

import argparse
import contextlib
import difflib
import importlib.util
import io
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from isolation import Outcome, remote_url, run_isolated
from pyspark.sql import SparkSession
from support import Env, NoData

Case = Callable[[SparkSession, Env], None]

DEFAULT_DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
DIFF_LINES = 12


def load_cases(suite: Path) -> dict[str, Case]:
    # The module stays out of sys.modules, so its UDFs are pickled by value, as a script's are.
    spec = importlib.util.spec_from_file_location(f"suite_{suite.stem}", suite)
    if spec is None or spec.loader is None:
        raise SystemExit(f"{suite} is not a Python file")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return {name: case for name, case in vars(module).items() if name.startswith("case_")}


def printed_by(case: Case, data: Path, remote: str, spark: SparkSession, scratch: Path) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        case(spark, Env(tmp=scratch, data_directory=data, remote=remote))
    return out.getvalue()


def problems(outcome: Outcome, expected: list[str] | None) -> list[str]:
    if outcome.error is not None:
        return [outcome.error]
    if expected is None:
        return ["no recorded answer"]
    diff = difflib.unified_diff(expected, outcome.text.splitlines(), n=0, lineterm="")
    return [line for line in list(diff)[2:] if not line.startswith("@@")][:DIFF_LINES]


def run_suite(suite: Path, args: argparse.Namespace) -> list[bool | None]:
    """Returns, for each selected case, whether it passed, or None if it lacks its data."""
    cases = load_cases(suite.resolve())
    answers_file = suite.with_suffix(".expected.json")
    answers: dict[str, list[str]] = {}
    if answers_file.exists():
        answers = json.loads(answers_file.read_text(encoding="utf-8"))
    verdicts: list[bool | None] = []
    for name, case in cases.items():
        if args.k not in name:
            continue
        work = partial(printed_by, case, args.data.resolve(), args.remote)
        outcome = run_isolated(args.remote, args.timeout, work)
        if (outcome.error or "").startswith(f"{NoData.__name__}:"):
            verdicts.append(None)
            continue
        if args.record and outcome.error is None:
            answers[name] = outcome.text.splitlines()
        found = problems(outcome, answers.get(name))
        if found:
            print(f"FAIL {suite.stem}.{name}", *found, sep="\n    ", flush=True)
        verdicts.append(not found)
    if args.record:
        kept = {name: answers[name] for name in cases if name in answers}
        text = json.dumps(kept, ensure_ascii=False, indent=1)
        answers_file.write_text(text + "\n", encoding="utf-8")
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--remote", required=True, type=remote_url)
    parser.add_argument("--record", action="store_true", help="save the answers (Spark only)")
    parser.add_argument("--data", type=Path, default=DEFAULT_DATA, metavar="DIR")
    parser.add_argument("-k", default="", metavar="SUBSTRING", help="only names containing this")
    parser.add_argument("--timeout", type=int, default=120, help="seconds for each case")
    parser.add_argument("suites", nargs="+", type=Path, metavar="SUITE.py")
    args = parser.parse_args()
    verdicts = [verdict for suite in args.suites for verdict in run_suite(suite, args)]
    passed, failed, skipped = map(verdicts.count, (True, False, None))
    if skipped:
        print(f"There is no {args.data}, so the cases on real data are skipped.")
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 0 if verdicts and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
