// The coefficients recurrence on MPFR, for N up to 10^8.
//
//   mpfr_steps BITS nearest|zero|up|down N|A B
#include <string.h>

#include <mpfr.h>

#include "counting.h"

static mpfr_rnd_t rounding;
static mpfr_t p, q, r, a, b, pa, qb, ra, pb;

// constant sets z = x/y, rounded once to nearest.
static void constant(mpfr_t z, long x, long y) {
    MPFR_DECL_INIT(exact, 64);
    mpfr_set_si(exact, x, MPFR_RNDN);
    mpfr_div_si(z, exact, y, MPFR_RNDN);
}

static long long count(long long n) {
    const long R = n * n;
    constant(p, 1 - R, 1 + R);
    constant(q, 2 * R, 1 + R);
    constant(r, 2, 1 + R);
    mpfr_set_si(a, 0, MPFR_RNDN);
    mpfr_set_si(b, -1, MPFR_RNDN);
    const long long cap = 8 * n + 16;
    long long made = 0;
    while (made <= cap && mpfr_greater_p(a, b)) {
        mpfr_mul(pa, p, a, rounding);
        mpfr_mul(qb, q, b, rounding);
        mpfr_mul(ra, r, a, rounding);
        mpfr_mul(pb, p, b, rounding);
        mpfr_add(a, pa, qb, rounding);
        mpfr_sub(b, ra, pb, rounding);
        made++;
        if (mpfr_sgn(a) < 0) {
            mpfr_neg(a, a, rounding);
            made++;
        }
    }
    return made <= cap ? made : 0;
}

int main(int argc, char **argv) {
    if (argc != 4 && argc != 5) {
        fputs("usage: mpfr_steps BITS nearest|zero|up|down N|A B\n", stderr);
        return 2;
    }
    mpfr_inits2(atol(argv[1]), p, q, r, a, b, pa, qb, ra, pb, (mpfr_ptr)0);
    rounding = strcmp(argv[2], "zero") == 0   ? MPFR_RNDZ
               : strcmp(argv[2], "up") == 0   ? MPFR_RNDU
               : strcmp(argv[2], "down") == 0 ? MPFR_RNDD
                                              : MPFR_RNDN;
    return answer(count, argc - 3, argv + 3);
}
