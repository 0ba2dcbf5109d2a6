"""Pickles an RDD's functions, and brings back what they add to accumulators."""

import io
from typing import Any, NoReturn

import pyspark
from pyspark import accumulators, cloudpickle

from mullion_submit.refusals import Unsupported


class Accumulator(pyspark.Accumulator[Any]):
    def __reduce__(self) -> NoReturn:
        raise Unsupported("accumulators in UDFs", "They work in foreach and in RDD functions.")


class _Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
    has_accumulators = False

    def reducer_override(self, obj: object) -> Any:
        if isinstance(obj, Accumulator):
            self.has_accumulators = True
            return pyspark.Accumulator.__reduce__(obj)
        return super().reducer_override(obj)


def pickled(functions: object) -> tuple[bytes, bool]:
    """The pickle, and whether it holds an accumulator."""
    out = io.BytesIO()
    pickler = _Pickler(out)
    pickler.dump(functions)
    return out.getvalue(), pickler.has_accumulators


def accumulate(updates: Any) -> None:
    for key, term in updates:
        accumulators._accumulatorRegistry[key].add(term)
