// Product times one product of two integers of 10^7 bits, as product.py does.
package main

import (
	"fmt"
	"math/big"
	"os"
	"time"

	"example.com/galperin/internal/bigmul"
)

func main() {
	x, y := bigmul.Pow(big.NewInt(3), 6309297), bigmul.Pow(big.NewInt(7), 3562071)
	var z *big.Int
	best := time.Hour
	for range 5 {
		start := time.Now()
		z = bigmul.Mul(x, y)
		best = min(best, time.Since(start))
	}
	fmt.Println(z.Mod(z, big.NewInt(1<<61-1)))
	fmt.Fprintln(os.Stderr, best.Seconds())
}
