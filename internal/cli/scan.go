package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ontrust/ontrust/findings"
	"github.com/ontrust/ontrust/internal/report"
	"github.com/ontrust/ontrust/scanner"
)

// scanCommand is `ontrust scan`.
type scanCommand struct {
	source  sourceFlags
	output  output
	failOn  threshold
	verbose bool
}

func newScanCommand() *cobra.Command {
	var scan scanCommand
	cmd := &cobra.Command{
		Use:   "scan [TARGET...]",
		Short: "Report what a repository's agent config runs or widens",
		Long: "Report what a repository's agent config runs or widens.\n\n" +
			"A target is a folder (the current one by default), a git URL, or a .zip,\n.tar.gz, .tgz or .txtar archive.",
		Example: "  ontrust scan\n  ontrust scan github.com/OWNER/REPO\n  ontrust scan --ref main --format sarif --output ontrust.sarif",
		RunE:    scan.run,
	}
	scan.source.register(cmd)
	scan.output.register(cmd, report.Formats()...)
	scan.failOn.register(cmd, findings.High)
	cmd.Flags().BoolVarP(&scan.verbose, "verbose", "v", false, "show every finding in full, and every file read")
	return cmd
}

func (s *scanCommand) run(cmd *cobra.Command, targets []string) error {
	if len(targets) == 0 {
		targets = []string{"."}
	}
	if len(targets) > 1 && s.output.format == report.SARIF {
		return errors.New("a SARIF log describes one repository: scan each target by itself, or use --format json")
	}
	if len(targets) > 1 && s.output.format == report.HTML {
		return errors.New("an HTML page describes one repository: scan each target by itself")
	}
	return s.output.write(cmd, func(w io.Writer) error {
		var outcome error
		failed := 0
		for _, target := range targets {
			switch err := s.scanOne(cmd, w, target, len(targets) > 1); {
			case errors.Is(err, errFound):
				outcome = err
			case err != nil && len(targets) == 1:
				return err
			case err != nil:
				failed++
				printError(cmd.ErrOrStderr(), err)
			}
		}
		if failed > 0 {
			return fmt.Errorf("%d of %d targets could not be scanned", failed, len(targets))
		}
		return outcome
	})
}

func (s *scanCommand) scanOne(cmd *cobra.Command, w io.Writer, target string, several bool) error {
	result, err := scanner.Scan(cmd.Context(), target, s.source.options(cmd))
	if err != nil {
		return err
	}
	if err := report.Write(w, s.output.format, result, report.Options{Verbose: s.verbose, OneLine: several, Agents: s.source.agents}); err != nil {
		return err
	}
	return s.failOn.check(result)
}
