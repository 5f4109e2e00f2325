"""Faster bodies for the methods of `RDD` that call a function for each element.

PySpark wraps such a function in another, so that a `StopIteration` from it cannot end the partition unnoticed. That
doubles the cost of a small function. A generator has the same guard for nothing: it turns one into a `RuntimeError`.
"""

from collections.abc import Callable
from itertools import chain
from types import SimpleNamespace
from typing import Any

Function = Callable[..., Any]


def map(self: Any, f: Function, preservesPartitioning: bool = False) -> Any:
    return self.mapPartitionsWithIndex(lambda _, elements: (f(each) for each in elements), preservesPartitioning)


def flatMap(self: Any, f: Function, preservesPartitioning: bool = False) -> Any:
    return self.mapPartitionsWithIndex(
        lambda _, elements: chain.from_iterable(f(each) for each in elements), preservesPartitioning
    )


def filter(self: Any, f: Function) -> Any:
    return self.mapPartitionsWithIndex(lambda _, elements: (each for each in elements if f(each)), True)


def mapValues(self: Any, f: Function) -> Any:
    return self.mapPartitionsWithIndex(lambda _, pairs: ((pair[0], f(pair[1])) for pair in pairs), True)


def aggregator(create: Function, add: Function, merge: Function) -> SimpleNamespace:
    """These are called from plain loops, which no `StopIteration` ends."""
    return SimpleNamespace(createCombiner=create, mergeValue=add, mergeCombiners=merge)
