package main

// exactJobs are the certified modes other than a huge closed form.
func exactJobs() []job {
	return []job{
		{ours: galperin("count 113"), seconds: 0.01},
		{ours: galperin("count 2000 --mode rational"), peers: []peer{
			{contender: pythonScript("the literal loop on gmpy2.mpq", "mpq_loop.py", []string{"gmpy2"}, "2000"), reach: 100},
		}},
		{ours: galperin("count 1e1000 --mode leap"), seconds: 0.5, peers: []peer{{contender: galperin("count 1e1000")}}},
		{ours: galperin("count 1e10000 --mode leap"), seconds: 60, mib: 1024, peers: []peer{{contender: galperin("count 1e10000")}}},
		{ours: galperin("hard --up-to 1e1000 --format csv"), seconds: 5},
		{ours: galperin("prove 1000000"), peers: []peer{
			{contender: galperin("count 1e1000000"), reach: 0.5, yardstick: true},
		}},
		{ours: galperin("trace 1e4 --format csv")},
		{ours: galperin("trace 1e5 --format csv"), seconds: 3},
		{ours: galperin("digits --plot pi.png"), seconds: 10},
	}
}
