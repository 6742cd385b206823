package precision_test

import (
	"context"
	"fmt"
	"log"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/rational"
)

// Putting the light block back on the wall looks harmless, and breaks N = 16.
func ExampleSimulation() {
	ctx := context.Background()
	system, err := collide.FromN(rational.FromInt64(16))
	if err != nil {
		log.Fatal(err)
	}
	s := precision.Simulation{System: system, Step: rational.MustParse("0.01"), Loop: `
		x += a*dt; X += b*dt
		if x >= X { collide() }
		if x <= 0 { bounce(); x = 0 }`}
	o, err := s.Run(ctx, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("true count:", o.True)
	fmt.Println("fault:", o.Fault, "in frame", o.Wrong.Number)

	d, err := s.Diagnose(ctx, o.Fault, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("right in", d.Finer.Method.Name()+":", d.Finer.Right())
	fmt.Println("right with approaching:", d.Approaching.Right())
	// Output:
	// true count: 50
	// fault: repeat in frame 212
	// right in rational: false
	// right with approaching: true
}
