package main

// precisionJobs are the report and the figures that must step.
func precisionJobs() []job {
	const report = "report -o report.html"
	return []job{
		{ours: galperin("plot margin -o margin.png"), seconds: 2},
		{ours: galperin("plot drift -o drift.png"), seconds: 2},
		{ours: galperin("plot bits -o bits.png"), seconds: 2},
		{ours: galperin(report), seconds: 45},
		{ours: galperinWithout(report, "avx2", "plain Go"), seconds: 45, long: true},
	}
}
