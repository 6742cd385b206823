package main

const everyField = "count,block_hits,wall_hits,turn,last_t,light_v,heavy_v,nearest,top_speed,margin"

// exactJobs are the certified modes other than a huge closed form.
func exactJobs() []job {
	asReleased := func(line string) peer { return peer{contender: release(line), target: level} }
	leap := func(n string, times float64) job {
		closed := peer{contender: onAVX2("count " + n), target: 1 / times, memoryTimes: 4}
		return job{ours: onAVX2("count " + n + " --mode leap"), peers: []peer{closed}, long: times > 30}
	}
	return []job{
		{ours: galperin("count 113"), seconds: 0.01, peers: []peer{asReleased("count 113")}},
		{ours: galperin("count 2000 --mode rational"), peers: []peer{
			{contender: pythonScript("the literal loop on gmpy2.mpq", "mpq_loop.py", []string{"gmpy2"}, "2000"), target: 100},
			asReleased("count 2000 --mode rational"),
		}},
		{ours: galperin("count 1e1000 --mode leap"), seconds: 0.5, peers: []peer{{contender: galperin("count 1e1000")}, asReleased("count 1e1000 --mode leap")}},
		{ours: galperin("count 1..20000 --mode leap"), peers: []peer{asReleased("count 1..20000 --mode leap")}},
		leap("1e1000000", 30),
		leap("1e10000000", 40),
		{ours: onAVX2("check 1e1000000 --modes closed,leap --fields mode,status --format csv"), seconds: 60, ending: "leap,agrees"},
		{ours: onAVX2("trace 1e100000 --from last"), seconds: 2},
		{ours: onAVX2("trace 1e100000 --from 2e100000 --to 2e100000"), seconds: 2},
		{ours: galperin("hard --up-to 1e1000 --format csv"), seconds: 5},
		{ours: galperin("prove 1000000"), peers: []peer{
			{contender: galperin("count 1e1000000"), target: 0.5, yardstick: true},
		}},
		{ours: galperin("count 1..100000"), peers: []peer{asReleased("count 1..100000")}},
		{ours: galperin("count 1e50 --fields " + everyField), seconds: 0.1},
		{ours: galperin("count 1e50 --restitution 1-1e-50 --fields " + everyField), seconds: 0.1},
		{ours: galperin("digits 1000 --base pi --modes closed"), seconds: 2},
		{ours: galperin("trace 1e50 --from last"), seconds: 0.05, peers: []peer{asReleased("trace 1e50 --from last")}},
		{ours: galperin("trace 1e5 --format csv"), seconds: 3, peers: []peer{asReleased("trace 1e5 --format csv")}},
		{ours: galperin("digits --plot pi.png"), seconds: 10, estimate: 4},
	}
}
