"""The count for N = 10^k in mpmath on gmpy2, which certifies nothing."""

import sys
import time

from gmpy2 import mpz
from mpmath import atan, floor, mp, mpf, pi

k = int(sys.argv[1])
start = time.perf_counter()
mp.dps = k + 20
text = str(mpz(int(floor(pi / atan(1 / mpf(10) ** k)))))
seconds = time.perf_counter() - start
print(text)
print(seconds, file=sys.stderr)
