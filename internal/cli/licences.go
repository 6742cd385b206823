package cli

import (
	"io"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/notices"
)

func licencesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "licences",
		Aliases: []string{"licenses"},
		Short:   "Print the notices of the code and fonts that galperin holds",
		Long: `Print the licences of Go, of each library and of the fonts in this program.
Pass them on with any copy of it. The explorer's page carries its own.`,
		Example: "  galperin licences > NOTICES.txt",
		Args:    exactly(0, "licences takes no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), notices.Program)
			return err
		},
	}
}
