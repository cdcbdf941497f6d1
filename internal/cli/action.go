package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/ontrust/ontrust/action"
)

// newActionCommand is hidden, as only action.yml calls it.
func newActionCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "action",
		Short:  "Judge the event of a GitHub workflow",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if action.Run(cmd.Context(), os.Getenv, cmd.OutOrStdout()) != nil {
				// The cause is already an annotation. Printed bare, it could hold a workflow command.
				return errors.New("nothing was judged")
			}
			return nil
		},
	}
}
