// Times one product of two integers of 10^7 bits in FLINT, on two threads, as product.py does in GMP.

#include <math.h>
#include <stdio.h>
#include <time.h>

#include <flint/fmpz.h>

static double now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec + 1e-9 * t.tv_nsec;
}

int main(void) {
	flint_set_num_threads(2);
	fmpz_t x, y, z;
	fmpz_init(x), fmpz_init(y), fmpz_init(z);
	fmpz_ui_pow_ui(x, 3, 6309297);
	fmpz_ui_pow_ui(y, 7, 3562071);
	double best = INFINITY;
	for (int i = 0; i < 5; i++) {
		double start = now();
		fmpz_mul(z, x, y);
		best = fmin(best, now() - start);
	}
	printf("%lu\n", fmpz_fdiv_ui(z, (1UL << 61) - 1));
	fprintf(stderr, "%f\n", best);
	return 0;
}
