package plots_test

import (
	"context"
	"fmt"
	"io"
	"log"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/plots"
	"example.com/galperin/rational"
)

// The counts under test could as well come from a simulator of your own.
func ExampleMargin() {
	ctx := context.Background()
	margins := plots.Curve{Method: collide.Method{Mode: collide.Bigfloat, Bits: 16}}
	for n := int64(2); n <= 150; n++ {
		system, _ := collide.FromN(rational.FromInt64(n))
		margin, _ := collide.Margin(ctx, system)
		right, _ := collide.Count(ctx, system, collide.Method{}, nil)
		count, err := collide.Count(ctx, system, margins.Method, nil)

		point := plotter.XY{X: float64(n), Y: margin.Float64()}
		if err == nil && count.Cmp(right) == 0 {
			margins.Points = append(margins.Points, point)
		} else {
			margins.Wrong = append(margins.Wrong, point)
		}
	}
	figure := plots.Margin(margins, plots.Curve{}) // with no line for the drift
	if err := figure.Write(io.Discard, plots.PDF, plots.Paper()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(figure.Title)
	fmt.Println(margins.Wrong[0].X)
	// Output:
	// 16-bit bigfloat miscounts where its drift passes the margin
	// 113
}
