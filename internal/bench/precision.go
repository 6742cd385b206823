package main

// precisionJobs are the sieve, the report and the figures that must step.
func precisionJobs() []job {
	const report = "report -o report.html"
	const sieve, sample = "sweep 1..2100000 --mode float64 --sieve --format csv", "sweep 2088001..2092000 --mode float64 --format csv"
	// The work goes as the sum of the N. The sample holds the one miscount, so the answers agree.
	const times = (1 + 2100000) * 2100000.0 / ((2088001 + 2092000) * 4000)
	shard := func(i string) contender {
		return onAVX2("sweep 1..4e6 --mode float64 --sieve --format csv --shard " + i + "/8")
	}
	even := func(i string) peer { return peer{contender: shard(i), target: 1 / 1.3, yardstick: true} }
	return []job{
		{ours: shard("1"), peers: []peer{even("4"), even("8")}},
		{ours: shard("8"), peers: []peer{even("1"), even("4")}},
		{ours: galperin(sieve), peers: []peer{{contender: fullSweep(galperin(sample), times), target: 50}}},
		{ours: onAVX2(sieve), peers: []peer{
			{contender: fullSweep(onAVX2(sample), times), target: 50},
		}},
		{ours: galperin("plot margin -o margin.png"), seconds: 2, estimate: 0.9},
		{ours: galperin("plot drift -o drift.png"), seconds: 2},
		{ours: galperin("plot bits -o bits.png"), seconds: 2, estimate: 0.9},
		{ours: galperin("plot accuracy -o accuracy.png"), seconds: 6, estimate: 1.3},
		{ours: onAVX2(report), seconds: 45, estimate: 26},
		{ours: galperinWithout(report, "avx2", "plain Go"), estimate: 26, long: true},
	}
}

// fullSweep stands for a sweep that is so many times the work of a sample.
func fullSweep(sample contender, times float64) contender {
	return contender{"the full sweep, scaled from a sample", func(l *lab) (result, error) {
		r, err := sample.run(l)
		r.seconds *= times
		return r, err
	}}
}
