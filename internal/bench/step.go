package main

// stepJobs are the hardware modes: one long run, and a sweep with each kernel.
func stepJobs() []job {
	const sweep64, sweep32 = "sweep 2088001..2092000 --mode float64 --format csv", "sweep 20001..40000 --mode float32 --format csv"
	const loop = "the scalar loop in C"
	loop64 := once(cProgram(loop, "steps.c", "float64", "2088001", "2092000"))
	return []job{
		{ours: galperin("count 1e8 --mode float64"), peers: []peer{
			{contender: cProgram(loop, "steps.c", "float64", "100000000"), reach: 0.95},
		}},
		{ours: galperin(sweep64), peers: []peer{{contender: loop64, reach: 20}}},
		{ours: galperinWithout(sweep64, "avx512f", "AVX2"), peers: []peer{{contender: loop64}}},
		{ours: galperinWithout(sweep64, "avx2", "plain Go"), peers: []peer{{contender: loop64}}},
		{ours: galperin(sweep32), peers: []peer{{contender: cProgram(loop, "steps.c", "float32", "20001", "40000")}}},
	}
}

// once runs a slow contender a single time, however many jobs it is a peer of.
func once(c contender) contender {
	var r result
	var err error
	ran := false
	return contender{c.name, func(l *lab) (result, error) {
		if !ran {
			r, err = c.run(l)
			ran = true
		}
		return r, err
	}}
}
