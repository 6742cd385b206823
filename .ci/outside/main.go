// Outside stands for a user's program, in a module of its own.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"example.com/galperin/collide"
	"example.com/galperin/plots"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	table, err := collide.Digits(ctx, collide.DigitsOptions{K: 5, Methods: []collide.Method{{Mode: collide.Leap}}}, nil)
	if err != nil {
		return err
	}
	fmt.Println(table.Rows[5].Count)

	figure, err := plots.Digits(ctx, table)
	if err != nil {
		return err
	}
	figure.Title = "Drawn from outside"
	file, err := os.Create("digits.svg")
	if err != nil {
		return err
	}
	return errors.Join(figure.Write(file, plots.SVG, plots.Paper()), file.Close())
}
