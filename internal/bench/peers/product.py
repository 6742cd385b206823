"""Times one product of two integers of 10^7 bits, in FLINT on two threads or in GMP."""

import sys
import time

if sys.argv[1] == "flint":
    from flint import ctx
    from flint import fmpz as integer

    ctx.threads = 2
else:
    from gmpy2 import mpz as integer

x, y = integer(3) ** 6309297, integer(7) ** 3562071
times: list[float] = []
for _ in range(5):
    start = time.perf_counter()
    z = x * y
    times.append(time.perf_counter() - start)
print(z % (2**61 - 1))
print(min(times), file=sys.stderr)
