package cli

import (
	"bytes"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
)

func mapPathCommand(out *console) *cobra.Command {
	var from string
	command := &cobra.Command{
		Use: "path DIR NAME", Short: "Say how to reach a state, named roughly or by its id, route or feature",
		Example: "  waymark map path map billing settings\n  waymark map path map /cart --from \"Sign in\"",
		Args:    cobra.MinimumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			way, err := app.MapPath(args[0], strings.Join(args[1:], " "), from)
			if err != nil {
				return err
			}
			return out.present(way, func(p *report.Printer) { p.Directions(way) })
		},
	}
	command.Flags().StringVar(&from, "from", "", "begin at this `STATE`, and not at the start")
	return command
}

func mapPlanCommand(out *console) *cobra.Command {
	var output destination
	command := &cobra.Command{
		Use: "plan DIR", Short: "Write a test plan for each feature, in Markdown", Args: cobra.ExactArgs(1),
		RunE: withMap(func(m *atlas.Map, _ []string) error {
			plan := m.Plan()
			if output.path == "" {
				return out.present(plan, func(p *report.Printer) { p.Document(report.MapPlan(plan)) })
			}
			files, err := app.WritePlan(plan, output.path, output.force)
			if err != nil {
				return err
			}
			return out.sayWritten(map[string]any{"files": files}, files)
		}),
	}
	output.addTo(command, "write a file for each feature into `DIR`")
	return command
}

func mapFlowsCommand(out *console) *cobra.Command {
	var output destination
	var cover string
	command := &cobra.Command{
		Use: "flows DIR -o DIR", Short: "Write flows that pass through every state or transition", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := oneOf("--cover", cover, string(atlas.CoverStates), string(atlas.CoverTransitions)); err != nil {
				return err
			}
			if output.path == "" {
				return diag.New(diag.Usage, "there is no folder to write the flows into").WithHint("give -o DIR")
			}
			written, err := app.WriteMapFlows(args[0], output.path, atlas.Cover(cover), output.force)
			if err != nil {
				return err
			}
			report.NewPrinter(out.stderr).Warnings(written.Warnings)
			return out.present(written, func(p *report.Printer) {
				for _, path := range written.Files {
					p.Line("Wrote %s", path)
				}
				if written.Settings != "" {
					p.Line("Wrote %s, which has the base URL", written.Settings)
				}
				p.Line("Covered %d of %d %s with %s", written.Total-len(written.Uncovered), written.Total, cover, report.Count(len(written.Files), "flow"))
				if len(written.Uncovered) > 0 {
					p.Line("Not covered, as their steps did not replay: %s", strings.Join(written.Uncovered, ", "))
				}
			})
		},
	}
	output.addTo(command, "write the flows into `DIR`")
	command.Flags().StringVar(&cover, "cover", string(atlas.CoverStates), "what to pass through: states or transitions")
	return command
}

func mapCoverageCommand(out *console) *cobra.Command {
	return &cobra.Command{
		Use: "coverage DIR", Short: "List the states and controls that the runs made with --map have left out", Args: cobra.ExactArgs(1),
		RunE: withMap(func(m *atlas.Map, args []string) error {
			coverage, err := m.Coverage(args[0])
			if err != nil {
				return err
			}
			return out.present(coverage, func(p *report.Printer) { p.MapCoverage(coverage, args[0]) })
		}),
	}
}

func mapDiffCommand(out *console) *cobra.Command {
	return &cobra.Command{
		Use: "diff OLD NEW", Short: "List the states that were added, lost and changed, in Markdown", Args: cobra.ExactArgs(2),
		RunE: withMap(func(older *atlas.Map, args []string) error {
			newer, err := atlas.Load(args[1])
			if err != nil {
				return err
			}
			difference := atlas.Diff(older, newer)
			return out.present(difference, func(p *report.Printer) { p.Document(report.MapDifference(difference)) })
		}),
	}
}

func mapExportCommand(out *console) *cobra.Command {
	var output destination
	var format string
	command := &cobra.Command{
		Use: "export DIR", Short: "Write a map as nested JSON, or as a graph for Graphviz or Mermaid", Args: cobra.ExactArgs(1),
		RunE: withMap(func(m *atlas.Map, _ []string) error {
			if err := oneOf("--to", format, "json", "dot", "mermaid"); err != nil {
				return err
			}
			var text string
			switch format {
			case "dot":
				text = report.MapDOT(m)
			case "mermaid":
				text = report.MapMermaid(m)
			default:
				if output.path == "" {
					return out.printJSON(m.Nested())
				}
				var encoded bytes.Buffer
				_ = (&console{stdout: &encoded}).printJSON(m.Nested()) // It has been JSON before, and a buffer takes everything.
				text = encoded.String()
			}
			if output.path == "" {
				return out.present(map[string]string{"format": format, "text": text}, func(p *report.Printer) { p.Document(text) })
			}
			files, err := app.WriteMapExport(text, output.path, output.force)
			if err != nil {
				return err
			}
			return out.sayWritten(map[string]any{"files": files}, files)
		}),
	}
	output.addTo(command, "write a `FILE`, and not to standard output")
	command.Flags().StringVar(&format, "to", "json", "the format: json, dot or mermaid")
	return command
}
