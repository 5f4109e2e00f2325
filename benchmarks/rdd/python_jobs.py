"""The jobs of `RddJobs.java` in Python, with the same arguments and output. Spark runs this same file."""

import sys
import time
import zlib
from collections.abc import Iterable
from operator import add

from pyspark import RDD, SparkContext

PARTITIONS = 16
ROUNDS = 10
KEY_LETTERS = 10
PRIME = 1_000_000_007


def word_count(lines: RDD[str]) -> int:
    counts = lines.flatMap(str.split).map(lambda word: (word, 1)).reduceByKey(add)
    return counts.map(lambda count: zlib.crc32(count[0].encode()) * count[1] ** 2).sum()


def page_rank(lines: RDD[str]) -> int:
    def link(line: str) -> tuple[int, int]:
        page, target = line.split()
        return int(page), int(target)

    links = lines.map(link).distinct().groupByKey().mapValues(list).cache()
    ranks = links.mapValues(lambda _: 1.0)
    for _ in range(ROUNDS):
        shares = links.join(ranks).values().flatMap(lambda page: [(to, page[1] / len(page[0])) for to in page[0]])
        ranks = shares.reduceByKey(add).mapValues(lambda total: 0.15 + 0.85 * total)
    weighted = ranks.map(lambda rank: rank[1] * (rank[0] % 7)).sum()
    links.unpersist()
    return round(weighted * 10)


def sort(lines: RDD[str]) -> int:
    """The digest depends on the order of the keys, but not on where the partitions are cut."""

    def digest(pairs: Iterable[tuple[str, str]]) -> list[tuple[int, int]]:
        keys = "".join(key for key, _ in pairs).encode()
        return [(int.from_bytes(keys, "big") % PRIME, len(keys))]

    pairs = lines.map(lambda line: (line[:KEY_LETTERS], line[KEY_LETTERS:]))
    total = 0
    for part, length in pairs.sortByKey(True, PARTITIONS).mapPartitions(digest).collect():
        total = (total * pow(256, length, PRIME) + part) % PRIME
    return total


def main(master: str, folder: str, runs: str, *names: str) -> None:
    with SparkContext(master, "RddJobs") as sc:
        jobs = {"words": (word_count, None), "links": (page_rank, None), "records": (sort, PARTITIONS)}
        for name in names:
            job, partitions = jobs[name]
            for _ in range(int(runs)):
                began = time.perf_counter()
                answer = job(sc.textFile(f"{folder}/{name}.txt", partitions))
                print("result", name, time.perf_counter() - began, answer, sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
