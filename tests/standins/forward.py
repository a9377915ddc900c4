"""Lets a stand-in offer an attribute of one of its parts as its own."""

from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Forward(Generic[T]):
    """Reads and writes the attribute of the same name on ``part``."""

    def __init__(self, part: str) -> None:
        self._part = part

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value: Any = (
            self if instance is None else getattr(getattr(instance, self._part), self._name)
        )
        return value

    def __set__(self, instance: object, value: T) -> None:
        setattr(getattr(instance, self._part), self._name, value)
