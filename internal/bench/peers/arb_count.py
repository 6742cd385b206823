"""The certified count in Arb, on two threads, for N = 10^k or an N on stdin.

"direct" evaluates π/arctan(1/N). "shortcut" takes galperin's way: π/θ is within
2/N of πN.
"""

import sys
import time

from flint import arb, ctx, fmpz


def count(n: fmpz, way: str) -> fmpz:
    ctx.prec = n.bit_length() + 64
    if way == "direct":
        turns = arb.pi() / (1 / arb(n)).atan()
    else:
        turns = arb.pi() * n + arb(0, (1, 2 - n.bit_length()))
    return turns.floor().unique_fmpz()


ctx.threads = 2
way, k = sys.argv[1:]
typed = sys.stdin.read().strip() if k == "-" else ""
start = time.perf_counter()
text = str(count(fmpz(typed) if typed else fmpz(10) ** int(k), way))
seconds = time.perf_counter() - start
print(f"{typed} {text}".strip())
print(seconds, file=sys.stderr)
