// The angle grows by θ at each collision, and stays below π.
package main

import (
	"fmt"
	"math"
)

func main() {
	var n float64
	fmt.Scan(&n)
	count := 0
	for float64(count+1)*math.Atan2(1, n) < math.Pi-1e-12 {
		count++
	}
	fmt.Println(count)
}
