package rational_test

import (
	"context"
	"fmt"
	"math/big"

	"example.com/galperin/rational"
)

func ExampleParse() {
	x, _ := rational.Parse("1.5e-3")
	fmt.Println(x.Rat())

	// A number's size is known before it is built.
	huge, _ := rational.Parse("10^1e8")
	fmt.Println(huge.Log10())

	_, err := rational.Parse("0x10")
	fmt.Println(err)
	// Output:
	// 3/2000
	// 1e+08
	// "0x10" is not a number: hexadecimal is not accepted; write it in decimal
}

func ExamplePi() {
	pi, _ := rational.Pi(context.Background(), 200, nil)
	fmt.Println(pi.Decimal(40))

	// Asked for more than it knows, an enclosure declines.
	_, ok := pi.Decimal(100)
	fmt.Println(ok)
	// Output:
	// 3.141592653589793238462643383279502884197 true
	// false
}

// How many times does the angle arctan(1/113) fit into π?
func ExampleArctan() {
	const bits = 64
	ctx := context.Background()
	theta, _ := rational.Arctan(ctx, rational.Enclose(big.NewInt(1), big.NewInt(113), bits), bits)
	pi, _ := rational.Pi(ctx, bits, nil)
	fmt.Println(pi.Quo(theta, bits).Floor())
	// Output: 355 true
}

func ExampleEnclosure_Convergents() {
	pi, _ := rational.Pi(context.Background(), 64, nil)
	for p, q := range pi.Convergents() {
		if q.Int64() > 50000 {
			break
		}
		fmt.Printf("%v/%v\n", p, q)
	}
	// Output:
	// 3/1
	// 22/7
	// 333/106
	// 355/113
	// 103993/33102
	// 104348/33215
}
