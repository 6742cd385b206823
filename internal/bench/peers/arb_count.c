// The certified count in Arb, on two threads.
//
//	arb_count WAY K [V]
//
// N is 10^K, or is read from stdin if K is "-". The way "direct" evaluates π/θ, where
// θ = arctan(1/N), or (π − arctan(V/N))/θ for a light block with a velocity V > 0.
// "shortcut" takes galperin's way: π/θ is within 2/N of πN.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <flint/arb.h>
#include <flint/fmpz.h>

// slope sets angle to arctan(v/n).
static void slope(arb_t angle, const fmpz_t v, const fmpz_t n, slong bits) {
	arb_fmpz_div_fmpz(angle, v, n, bits);
	arb_atan(angle, angle, bits);
}

int main(int argc, char **argv) {
	if (argc < 3) return 2;
	flint_set_num_threads(2);
	fmpz_t n, v, count;
	arb_t turns, angle;
	fmpz_init(n), fmpz_init(v), fmpz_init(count), arb_init(turns), arb_init(angle);

	char *typed = NULL;
	if (strcmp(argv[2], "-") != 0) {
		fmpz_ui_pow_ui(n, 10, strtoul(argv[2], NULL, 10));
	} else if (scanf("%ms", &typed) == 1 && fmpz_set_str(n, typed, 10) == 0) {
		printf("%s ", typed);
	} else {
		return 2;
	}

	slong length = fmpz_bits(n), bits = length + 64;
	arb_const_pi(turns, bits);
	if (strcmp(argv[1], "shortcut") == 0) {
		arb_mul_fmpz(turns, turns, n, bits);
		arb_add_error_2exp_si(turns, 2 - length);
	} else {
		if (argc > 3) {
			fmpz_set_str(v, argv[3], 10);
			slope(angle, v, n, bits);
			arb_sub(turns, turns, angle, bits);
		}
		fmpz_one(v);
		slope(angle, v, n, bits);
		arb_div(turns, turns, angle, bits);
	}
	arb_floor(turns, turns, bits);
	if (!arb_get_unique_fmpz(count, turns)) return 1;
	puts(fmpz_get_str(NULL, 10, count));
	return 0;
}
