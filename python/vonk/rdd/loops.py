"""Faster bodies for the methods of `RDD` that call a function for each element.

PySpark wraps such a function in another, so that a `StopIteration` from it cannot end the partition unnoticed. That
doubles the cost of a small function. A generator has the same guard for nothing: it turns one into a `RuntimeError`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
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


def dealer(partitions: int, choose: Function, by_hash: bool, dumps: Function) -> Function:
    """The map side of a shuffle. It gives the number of a partition, and then a batch of its pairs, in turn."""
    round_bytes = min(8 << 20, partitions << 17)
    # For these, `portable_hash` is a slow way to call `hash`.
    plain = {int, str} if by_hash else set()

    def deal(pairs: Iterable[Any]) -> Iterator[bytes]:
        remaining, count = iter(pairs), 16
        while True:
            batches = defaultdict(list)
            for key, value in islice(remaining, count):
                batches[(hash(key) if type(key) in plain else choose(key)) % partitions].append((key, value))
            if not batches:
                return
            size = 0
            for partition, batch in batches.items():
                pickled = dumps(batch)
                size += len(pickled)
                yield int(partition).to_bytes(4, "big")
                yield pickled
            count = max(1, min(4 * count, count * round_bytes // size))

    return deal
