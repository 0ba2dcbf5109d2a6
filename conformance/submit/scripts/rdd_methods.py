"""Everyday RDD calls. Orders and partitions are printed too, since scripts come to rely on them."""

import os
from dataclasses import dataclass
from operator import add
from pathlib import Path

from pyspark import SparkContext, SparkFiles

sc = SparkContext("local[2]", "words")

Path("poem.txt").write_text("the owl and the cat\n\nwent to sea\nthe 海 and the boat\n", "utf-8")
lines = sc.textFile("poem.txt")
print(lines.count(), lines.first(), lines.getNumPartitions(), lines.take(3))
counts = lines.flatMap(str.split).map(lambda word: (word, 1)).reduceByKey(add)
print(counts.collect())
print(counts.sortBy(lambda pair: (-pair[1], pair[0])).take(3), counts.lookup("the"))
counts.sortByKey().saveAsTextFile("counts")
print(sorted(sc.textFile("counts").collect()))
print(
    [(os.path.basename(name), len(text)) for name, text in sc.wholeTextFiles("poem.txt").collect()]
)

numbers = sc.parallelize(list(range(1, 11)), 3)
print(numbers.glom().collect(), sc.parallelize("ab", 4).glom().collect())
print(sc.range(2, 20, 5, 3).glom().collect(), numbers.coalesce(2).glom().collect())
print(numbers.reduce(add), numbers.fold(1, add), numbers.stats(), numbers.top(2))
print(numbers.filter(lambda n: n > 8).take(1), list(numbers.map(str).toLocalIterator()))
print(numbers.mapPartitionsWithIndex(lambda part, items: [(part, sum(items))]).collect())
print(sorted(numbers.repartition(4).collect()), numbers.repartition(4).getNumPartitions())
print(numbers.zip(numbers.map(chr)).take(2), (numbers + sc.range(2)).glom().collect())
print(sc.range(2).cartesian(sc.parallelize("abc", 3)).collect())
print(numbers.sample(False, 0.5, 7).collect(), numbers.map(lambda n: n % 3).distinct().collect())

left = sc.parallelize([("a", 1), ("b", 2), ("a", 3), (None, 4)])
right = sc.parallelize([("a", "x"), ("c", "y")])
print(left.join(right).collect(), left.fullOuterJoin(right).collect())
print(left.groupByKey().mapValues(list).collect(), dict(left.countByKey()))
print(left.reduceByKey(add).join(right.reduceByKey(add)).glom().collect())
print(left.subtractByKey(right).collect())


@dataclass(frozen=True)
class Visit:
    page: int


print(sc.parallelize([Visit(1), Visit(2), Visit(1)]).distinct().map(lambda v: v.page).sum())

calls = sc.accumulator(0)
offset = sc.broadcast(100)


def counted(n):
    calls.add(1)
    return n + offset.value


kept = numbers.map(counted).cache()
print(kept.sum(), kept.max(), calls.value, kept.is_cached)
print(kept.unpersist().count(), calls.value)
print(numbers.map(counted).keyBy(lambda n: n % 2).reduceByKey(add).collect(), calls.value)

sc.addFile("poem.txt")
print(sc.range(1).map(lambda _: os.path.getsize(SparkFiles.get("poem.txt"))).collect())
try:
    numbers.map(lambda n: 1 // (n - 5)).collect()
except Exception as error:
    print("ZeroDivisionError" in str(error))
sc.stop()
