package report_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

func page(t *testing.T, budget int, summary result.Summary, flows ...result.Flow) string {
	t.Helper()
	var html report.HTML
	for _, flow := range flows {
		html.Add(flow)
	}
	var out strings.Builder
	if err := html.WriteWithin(budget, &out, summary, readFile); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheViewer(t *testing.T) {
	archive, err := os.ReadFile("testdata/viewer.txtar")
	if err != nil {
		t.Fatal(err)
	}
	const ample = 1 << 20
	failed := result.Summary{Status: result.Failed}
	varied := page(t, ample, failed, variedFlows()...)
	cut, _, _ := strings.Cut(varied, `<script type="text/plain" id="flow-3"`)
	set := fixture.Parse("viewer", string(archive))
	pages := map[string]string{
		"varied":    varied,
		"healed":    page(t, ample, failed, healedFlows()...),
		"cut":       cut,
		"hostile":   page(t, ample, result.Summary{Status: hostile, Warnings: diag.List{{Message: hostile}}}, hostileFlow()),
		"tight":     page(t, 1, failed, capturedFlow()),
		"unstarted": page(t, ample, result.Summary{Status: result.Failed, Errors: diag.List{diag.New(diag.Usage, "no flows to run")}}),
		"large":     page(t, ample, failed, manyFlows(5000, 10_000)...),
	}
	for name, text := range pages {
		// The fixture's server adds a doctype and replaces PORT. Base64 may have that by chance, and ignores spaces.
		set.Files[name+".html"] = strings.ReplaceAll(strings.TrimPrefix(text, "<!doctype html>"), "PORT", "PO RT")
	}
	site := set.Serve(t)
	onDisk := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(site.Folder, "varied.html"))}
	set.Files["from-disk.flow.yaml"] = strings.Replace(set.Files["from-disk.flow.yaml"], "FILE", onDisk.String(), 1)
	browser := fixture.Browser(t, chromium.Options{})
	for _, name := range set.Flows {
		t.Run(name, func(t *testing.T) { site.Check(t, browser, name) })
	}
}
