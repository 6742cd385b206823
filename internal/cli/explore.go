package cli

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/explorer"
	"example.com/galperin/internal/settings"
)

func exploreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explore [SYSTEM] -o FILE.html",
		Short: "Write a web page to play, step and change the experiment in",
		Long: `Write one page that works from disk, with no network. It plays the blocks,
goes to any collision or time, and takes any masses, start and restitutions.
Its counts and states come from this program's own code, which it holds.

SYSTEM and the flags set what it opens with. The default is --ratio 100.

` + systemHelp,
		Example: `  galperin explore -o blocks.html
  galperin explore --ratio 100 --restitution 0.5 -o collapse.html`,
	}
	flags := addExperiment(cmd)
	path := cmd.Flags().StringP("output", "o", "", "write the page to `FILE`, which ends in .html")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !flags.given(args) {
			_ = cmd.Flags().Set(string(settings.Ratio), "100") // it has no value yet
		}
		switch _, err := flags.system(args); {
		case err != nil:
			return err
		case *path == "":
			return errors.New("no page to write: add -o blocks.html")
		case !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(*path))):
			return fmt.Errorf("the explorer is a web page, so its file must end in .html, and %q does not", shorten(*path))
		}
		var page bytes.Buffer
		if err := explorer.Write(&page, flags.texts(args)); err != nil {
			return overBudget(err, "the page could not open it, so choose shorter numbers")
		}
		if err := writeFile(*path, page.Bytes()); err != nil {
			return err
		}
		say(cmd, "Wrote %s. Open it in a browser.", *path)
		return nil
	}
	return cmd
}
