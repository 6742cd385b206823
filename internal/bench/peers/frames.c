// A simulator's loop as people write it, for runs that end by parting. It looks for no fault.
//
//   frames crossing64|approaching64|approaching32|typed64 N DT
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFINE_LOOP(name, real, blocks, wall)                                 \
    static long long name(double n, real dt) {                                \
        const double R = n * n;                                               \
        const real p = (1 - R) / (1 + R), q = 2 * R / (1 + R), r = 2 / (1 + R); \
        real x = 1, X = 2, a = 0, b = -1, s;                                  \
        for (long long count = 0;;) {                                         \
            const long long before = count;                                   \
            x += a * dt;                                                      \
            X += b * dt;                                                      \
            if (blocks) s = p * a + q * b, b = r * a - p * b, a = s, count++; \
            if (wall) a = -a, count++;                                        \
            if (count == before && 0 <= a && a <= b) return count;            \
        }                                                                     \
    }

DEFINE_LOOP(crossing64, double, x >= X, x <= 0)
DEFINE_LOOP(approaching64, double, x >= X && a > b, x <= 0 && a < 0)
DEFINE_LOOP(approaching32, float, x >= X && a > b, x <= 0 && a < 0)
DEFINE_LOOP(typed64, double, X - x <= 0 && a > b, x < 0 && a < 0)

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: frames crossing64|approaching64|approaching32|typed64 N DT\n", stderr);
        return 2;
    }
    const double n = atof(argv[2]), dt = atof(argv[3]);
    printf("%lld\n", !strcmp(argv[1], "crossing64")      ? crossing64(n, dt)
                     : !strcmp(argv[1], "approaching64") ? approaching64(n, dt)
                     : !strcmp(argv[1], "approaching32") ? approaching32(n, dt)
                                                         : typed64(n, dt));
    return 0;
}
