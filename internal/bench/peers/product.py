"""Times one product of two integers of 10^7 bits, in GMP."""

import sys
import time

from gmpy2 import mpz

x, y = mpz(3) ** 6309297, mpz(7) ** 3562071
times: list[float] = []
for _ in range(5):
    start = time.perf_counter()
    z = x * y
    times.append(time.perf_counter() - start)
print(z % (2**61 - 1))
print(min(times), file=sys.stderr)
