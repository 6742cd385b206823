package main

import (
	"math/rand/v2"
	"strconv"
)

// arithmeticJobs are the closed form at a huge N.
func arithmeticJobs() []job {
	const million, billion = 1_000_000, 1_000_000_000
	count := func(k int) string { return "count 1e" + strconv.Itoa(k) }
	arbAt := func(k int) peer { return peer{contender: arb("Arb", nil, "direct", strconv.Itoa(k)), target: 5} }
	withAVX2 := func(k int, others ...peer) job {
		released := peer{contender: releaseWithout(count(k), "avx512f"), target: level, memoryTimes: 1}
		return job{ours: onAVX2(count(k)), peers: append([]peer{released}, others...)}
	}
	withBestKernel := func(k int, others ...peer) job {
		released := peer{contender: release(count(k)), target: level, memoryTimes: 1}
		shortcut := peer{contender: arb("Arb, given our shortcut", nil, "shortcut", strconv.Itoa(k))}
		return job{ours: galperin(count(k)), peers: append([]peer{released, arbAt(k), shortcut}, others...)}
	}
	tenfold := func(line, smaller, ending string) job {
		return job{ours: onAVX2(line + " --budget 1h"), mib: 8192, long: true, ending: ending, peers: []peer{
			{contender: onAVX2(smaller), target: 1.0 / 16, yardstick: true},
		}}
	}
	n := randomDigits(million)
	return []job{
		withBestKernel(million, peer{contender: pythonScript("mpmath on gmpy2", "mpmath_count.py", []string{"mpmath", "gmpy2"}, strconv.Itoa(million))}),
		withAVX2(million, arbAt(million)),
		{ours: galperinWithout(count(million), "avx2", "plain Go"), peers: []peer{{contender: releaseWithout(count(million), "avx2")}}},
		withAVX2(700_000),
		withAVX2(1_300_000),
		{name: "count - # a million random digits", ours: galperinWith("count -", process{stdin: n}), peers: []peer{
			{contender: arb("Arb", n, "direct", "-"), target: 5},
		}},
		withBestKernel(10 * million),
		withAVX2(10*million, arbAt(10*million)),
		{ours: galperinWithout(count(10*million), "avx512ifma", "AVX-512F"), peers: []peer{
			{contender: releaseWithout(count(10*million), "avx512ifma"), target: 1.3},
		}},
		withAVX2(7 * million),
		withAVX2(13 * million),
		tenfold(count(100*million), count(10*million), "14970581120187751592"),
		tenfold(count(billion), count(100*million), "15171395115275045519"),
		tenfold("prove 1000000000", "prove 100000000", ""),
	}
}

// arb is built on whichever FLINT the compiler finds.
func arb(name string, stdin []byte, args ...string) contender {
	source := cSource{"arb_count.c", "-lflint -lmpfr -lgmp -lm -pthread", "FLINT 3, with its folders in CPATH and LIBRARY_PATH"}
	return built(name, process{args: args, stdin: stdin}, source.build)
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
