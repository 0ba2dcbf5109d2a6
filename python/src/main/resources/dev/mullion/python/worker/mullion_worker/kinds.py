"""Chooses how to run a function, by the names in Kind.java."""

from . import grouped, scalar, sinks, tables
from .task import Run, Task
from .vectors import Library
from .with_arrow import Arrow


def prepare(task: Task) -> Run:
    match task.kind:
        case "VALUES" | "CAST_VALUES":
            return scalar.of_values(task, casts=task.kind == "CAST_VALUES")
        case "COLUMNS":
            return scalar.of_columns(task, _library(task))
        case "COLUMN_ITERATOR":
            return scalar.of_iterator(task, _library(task))
        case "AGGREGATE":
            return grouped.aggregate(task, _library(task))
        case "GROUPS" | "GROUP_ITERATOR":
            return grouped.groups(task, _library(task), iterates=task.kind == "GROUP_ITERATOR")
        case "COGROUPS":
            return grouped.cogroups(task, _library(task))
        case "PARTITION":
            return grouped.partition(task, _library(task))
        case "TABLE" | "CAST_TABLE" | "ARROW_TABLE":
            return tables.evaluation(task)
        case "TABLE_ANALYSIS":
            return tables.analysis(task)
        case "ROW_SINK":
            return sinks.of_rows(task)
        case "BATCH_SINK":
            return sinks.of_batches(task)
    raise ValueError(f"There is no kind of function named {task.kind}.")


def _library(task: Task) -> Library:
    if not task.uses_pandas:
        return Arrow(task)
    from .with_pandas import Pandas  # Only those who use pandas need it installed.

    return Pandas(task)
