// Screenshot writes the manual's picture of the explorer to stdout, as a PNG. It
// takes the absolute path of a page, and needs Chromium.
package main

import (
	"context"
	"log"
	"os"

	"github.com/chromedp/chromedp"

	"example.com/galperin/internal/explorer/browser"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("name the page")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(page string) error {
	ctx, stop, err := browser.Start(context.Background(), "chromium")
	defer stop()
	if err != nil {
		return err
	}
	tab, err := browser.NewTab(ctx, `addEventListener("DOMContentLoaded", () => (document.querySelector("#pictures").open = true))`)
	if err == nil {
		err = chromedp.Do(tab, chromedp.EmulateViewport(1120, 874))
	}
	if err == nil {
		err = tab.Load(page, "#ratio=100&collision=12")
	}
	if err == nil {
		err = tab.Await(`document.querySelector("#counter").textContent === "12"`)
	}
	if err != nil {
		return err
	}
	picture, err := chromedp.Run(tab, chromedp.CaptureScreenshot())
	if err == nil {
		_, err = os.Stdout.Write(picture)
	}
	return err
}
