"""Errors for the parts of classic PySpark that are left out."""

from collections.abc import Iterable
from typing import Any


class Unsupported(NotImplementedError):
    def __init__(self, feature: str, instead: str = "See docs/submit.md.") -> None:
        super().__init__(f"Mullion does not support {feature}. {instead}")


class Refused:
    """A member that fails by name on an instance. PySpark reads some on the class, as None."""

    def __init__(self, feature: str) -> None:
        self._feature = feature

    def __get__(self, instance: object, _owner: type | None = None) -> Any:
        if instance is not None:
            raise Unsupported(self._feature)


def refuse(owner: type, names: Iterable[str]) -> None:
    for name in names:
        setattr(owner, name, Refused(f"{owner.__name__}.{name}"))
