"""Steps every collision in gmpy2's fractions, as the textbook writes it."""

import sys
import time

from gmpy2 import mpq


def count(n: int) -> int:
    ratio = mpq(n * n)
    p, q, r = (1 - ratio) / (1 + ratio), 2 * ratio / (1 + ratio), 2 / (1 + ratio)
    light, heavy, collisions = mpq(0), mpq(-1), 0
    while light > heavy:
        light, heavy = p * light + q * heavy, r * light - p * heavy
        collisions += 1
        if light < 0:
            light = -light
            collisions += 1
    return collisions


start = time.perf_counter()
print(count(int(sys.argv[1])))
print(time.perf_counter() - start, file=sys.stderr)
