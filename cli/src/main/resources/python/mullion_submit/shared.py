"""What a script hands to its functions. It travels inside each pickle, as tasks.py does."""

import os
import pickle
from functools import cached_property
from typing import Any

from pyspark import cloudpickle


class Broadcast:
    """A value that is pickled once, and unpickled where it is first read."""

    def __init__(self, pickled: bytes) -> None:
        self._pickled: bytes | None = pickled

    @classmethod
    def of(cls, value: object) -> "Broadcast":
        return cls(cloudpickle.dumps(value))

    @cached_property
    def value(self) -> Any:
        return pickle.loads(self._bytes())

    def unpersist(self, blocking: bool = False) -> None:
        """Workers keep no copy from one query to the next."""

    def destroy(self, blocking: bool = False) -> None:
        self._pickled = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._bytes(),)

    def _bytes(self) -> bytes:
        if self._pickled is None:
            raise RuntimeError("This broadcast variable has been destroyed.")
        return self._pickled


class SparkFiles:
    """Finds the files of --files and addFile."""

    root = ""

    @classmethod
    def get(cls, filename: str) -> str:
        return os.path.join(cls.root, filename)

    @classmethod
    def getRootDirectory(cls) -> str:
        return cls.root
