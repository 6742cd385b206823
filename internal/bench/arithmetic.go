package main

import (
	"math/rand/v2"
	"strconv"
)

// arithmeticJobs are the closed form at a huge N, and the product that it rests on.
func arithmeticJobs() []job {
	const million, tenMillion, hundredMillion = 1_000_000, 10_000_000, 100_000_000
	count := func(k int) string { return "count 1e" + strconv.Itoa(k) }
	arbAt := func(k int) peer { return peer{contender: arb("Arb", "direct", strconv.Itoa(k), nil), reach: 3} }
	shortcutAt := func(k int) peer {
		return peer{contender: arb("Arb, given our shortcut", "shortcut", strconv.Itoa(k), nil)}
	}
	around := func(k int) job { return job{ours: galperin(count(k)), peers: []peer{arbAt(k)}, long: k > 2*million} }
	without := func(feature, kernel string) job {
		return job{ours: galperinWithout(count(million), feature, kernel), peers: []peer{{contender: arbAt(million).contender}}}
	}
	// A job within 15 times the other's time has a ratio of at least 1/15.
	tenfold := func(line, smaller string) job {
		return job{ours: galperin(line + " --budget 1h"), mib: 4096, long: true, peers: []peer{
			{contender: galperin(smaller), reach: 1.0 / 15, yardstick: true},
		}}
	}
	n := randomDigits(million)
	return []job{
		{ours: galperin(count(million)), mib: 200, peers: []peer{
			arbAt(million),
			shortcutAt(million),
			{contender: pythonScript("mpmath on gmpy2", "mpmath_count.py", []string{"mpmath", "gmpy2"}, strconv.Itoa(million)), reach: 2},
		}},
		without("avx512f", "AVX2"),
		without("avx2", "plain Go"),
		around(700_000),
		around(1_300_000),
		{name: "count - # a million random digits", ours: galperinWith("count -", process{stdin: n}), peers: []peer{
			{contender: arb("Arb", "direct", "-", n), reach: 3},
		}},
		{ours: galperin(count(tenMillion)), mib: 300, peers: []peer{arbAt(tenMillion), shortcutAt(tenMillion)}},
		around(7 * million),
		around(13 * million),
		tenfold(count(hundredMillion), count(tenMillion)),
		tenfold("prove 100000000", "prove 10000000"),
		{ours: goProgram("one product of 10^7 bits", "./internal/bench/peers/product", process{selfTimed: true}), peers: []peer{
			{contender: pythonScript("FLINT", "product.py", []string{"flint"}, "flint")},
			{contender: pythonScript("GMP", "product.py", []string{"gmpy2"}, "gmp")},
		}},
	}
}

func arb(name, way, k string, stdin []byte) contender {
	p := process{args: []string{"-B", peerFile("arb_count.py"), way, k}, stdin: stdin, selfTimed: true}
	return built(name, p, func(l *lab) (string, error) { return l.python([]string{"flint"}) })
}

// randomDigits returns a line of that many digits, the same every time.
func randomDigits(n int) []byte {
	r, line := rand.New(rand.NewPCG(1, 2)), make([]byte, n+1)
	for i := range line {
		line[i] = byte('0' + r.IntN(10))
	}
	line[0], line[n] = '7', '\n'
	return line
}
