package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/reference"
	"github.com/ontrust/ontrust/internal/report"
)

func newAgentsCommand() *cobra.Command {
	var (
		out  output
		only agentFilter
	)
	cmd := &cobra.Command{
		Use:   "agents [ID...]",
		Short: "List the agents, the files read for each, and the version checked against",
		RunE: func(cmd *cobra.Command, ids []string) error {
			for _, id := range ids {
				only = append(only, findings.AgentID(id))
			}
			agents, err := reference.Agents(only)
			if err != nil {
				return err
			}
			return out.write(cmd, func(w io.Writer) error {
				switch out.format {
				case report.JSON:
					return report.WriteJSON(w, agents, false)
				case report.Markdown:
					return reference.AgentsMarkdown(w, agents)
				default:
					return reference.AgentsText(w, agents)
				}
			})
		},
	}
	out.register(cmd, report.Text, report.JSON, report.Markdown)
	only.register(cmd)
	return cmd
}
