package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// GitHub shows no more than this many annotations of a kind for a step of a job.
const mostAnnotations = 10

var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// Annotate has GitHub Actions mark the lines at which a flow healed or failed or, for a flaky one, failed before.
func (p *Printer) Annotate(flow result.Flow) {
	heals := distinctHeals(flow)
	for _, heal := range heals[:min(len(heals), mostAnnotations)] {
		place := heal.place()
		// GitHub shows the place itself.
		heal.file, heal.Line = "", 0
		p.writeExactly(annotation("warning", flow.Title()+" was healed", place, heal.plain()))
	}
	command, title, failures := "error", flow.Title(), distinctFailures(flow)
	if flow.Status == result.Flaky {
		command, title, failures = "warning", title+" is flaky", present(flow.EarlierErrors).Distinct()
	}
	for _, failure := range failures[:min(len(failures), mostAnnotations)] {
		// A cancelled job is no line's fault.
		if failure.Code != diag.Interrupted {
			p.writeExactly(failureAnnotation(command, title, flow.File, *failure))
		}
	}
}

func failureAnnotation(command, title, flowFile string, failure diag.Error) string {
	place := failure.Place
	if place.File == "" {
		place = diag.Place{File: flowFile}
	}
	// GitHub shows the place itself.
	failure.Place = diag.Place{}
	return annotation(command, title, place, strings.TrimPrefix(Text(diag.List{&failure}), "error:"))
}

func annotation(command, title string, place diag.Place, message string) string {
	var properties []string
	if place.File != "" {
		properties = append(properties, "file="+property(inWorkspace(place.File)))
	}
	if place.Line > 0 {
		properties = append(properties, fmt.Sprintf("line=%d", place.Line))
	}
	if place.Line > 0 && place.Column > 0 {
		properties = append(properties, fmt.Sprintf("col=%d", place.Column))
	}
	properties = append(properties, "title="+property(title))
	return fmt.Sprintf("::%s %s::%s\n", command, strings.Join(properties, ","), messageEscaper.Replace(strings.TrimSpace(message)))
}

func property(text string) string { return propertyEscaper.Replace(withoutCommands(inert(text))) }

// inWorkspace makes a path start at the checkout, as GitHub does not know the folder that a command ran in.
func inWorkspace(path string) string {
	workspace := os.Getenv("GITHUB_WORKSPACE")
	if absolute, err := filepath.Abs(path); err == nil && workspace != "" {
		if relative, err := filepath.Rel(workspace, absolute); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}
