package main

import "fmt"

// simulateJobs are loops that move in time steps, beside the same loop in C. With a small
// N nearly every frame is a flight, and with a large one nearly every frame collides.
func simulateJobs() (jobs []job) {
	const typed = "x=x+a*dt;X=X+b*dt;if(X-x<=0&&a>b){collide()};if(x<0&&a<0){bounce()}"
	for _, run := range []struct{ loop, mode, peer, n, dt string }{
		{"crossing", "float64", "crossing64", "100", "1e-8"},
		{typed, "float64", "typed64", "100", "1e-8"},
		{"approaching", "float64", "approaching64", "1e7", "1e-3"},
		{typed, "float64", "typed64", "1e7", "1e-3"},
		{"approaching", "float32", "approaching32", "1000", "3e-7"},
	} {
		line := fmt.Sprintf("simulate %s --dt %s --mode %s --loop %s --fields count --format csv --no-header", run.n, run.dt, run.mode, run.loop)
		jobs = append(jobs, job{ours: galperin(line), mib: 40, peers: []peer{
			{contender: cProgram("the loop in C", "frames.c", run.peer, run.n, run.dt), target: 1.0 / 8},
		}})
	}
	return append(jobs,
		job{ours: galperin("simulate 1..3000 --dt 1e-4 --format csv")},
		picture("plot timestep -o figure.png", 5, 2),
		picture("plot timestep --loop overlap --light-width 0.1 --heavy-width 0.2 -o figure.png", 5, 2))
}
