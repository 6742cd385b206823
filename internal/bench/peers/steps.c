// The coefficients recurrence as a plain scalar loop.
//
//   steps float64|float32 N      prints the count, as galperin count does
//   steps float64|float32 A B    prints the miscounts, as galperin sweep does in CSV
//
// It is for runs that end, with N from 1000 to 10^8.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFINE_COUNT(name, real)                                   \
    static long long name(long long n) {                           \
        const long double R = (long double)n * n;                  \
        const real p = rounded(1 - R, 1 + R);                      \
        const real q = rounded(2 * R, 1 + R);                      \
        const real r = rounded(2, 1 + R);                          \
        real a = 0, b = -1;                                        \
        long long count = 0;                                       \
        while (a > b) {                                            \
            real next = p * a + q * b;                             \
            b = r * a - p * b;                                     \
            a = next;                                              \
            count++;                                               \
            if (a < 0) {                                           \
                a = -a;                                            \
                count++;                                           \
            }                                                      \
        }                                                          \
        return count;                                              \
    }

// x/y in a double: rounded once if both are exact in one.
static double rounded(long double x, long double y) {
    return (double)x == x && (double)y == y ? (double)x / (double)y : (double)(x / y);
}

DEFINE_COUNT(count64, double)
DEFINE_COUNT(count32, float)

// The true count is worked out in fixed point, with 96 bits after the point.
typedef __int128 fixed;
static const fixed ONE = (fixed)1 << 96;

static fixed arctan_of_inverse(int x) {
    fixed sum = 0;
    int k = 1;
    for (fixed power = ONE / x; power != 0; power /= -x * x, k += 2)
        sum += power / k;
    return sum;
}

static void sweep(long long (*count)(long long), long long from, long long to) {
    const fixed pi = 16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239);
    puts("N,count,true,margin");
    for (long long n = from; n <= to; n++) {
        const fixed turns = pi * n + pi / (3 * n) - 4 * pi / 45 / n / n / n; // π/θ
        const fixed above = turns % ONE, margin = above < ONE / 2 ? above : ONE - above;
        const long long counted = count(n), truth = turns / ONE;
        if (counted != truth)
            printf("%lld,%lld,%lld,%.5e\n", n, counted, truth, (double)margin / (double)ONE);
    }
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4) {
        fputs("usage: steps float64|float32 N, or steps float64|float32 A B\n", stderr);
        return 2;
    }
    long long (*count)(long long) = strcmp(argv[1], "float32") == 0 ? count32 : count64;
    if (argc == 3)
        printf("%lld\n", count(atoll(argv[2])));
    else
        sweep(count, atoll(argv[2]), atoll(argv[3]));
    return 0;
}
