package report

import (
	"encoding/hex"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/result"
)

func pictured(status result.Status, id result.FileID) result.Step {
	return result.Step{Status: status, Detail: &result.Detail{Capture: result.Capture{Immediate: id, Settled: id}}}
}

func TestFilesAreEmbeddedOnceAndThoseOfFailuresFirst(t *testing.T) {
	var report HTML
	report.Add(result.Flow{Status: result.Passed, Steps: []result.Step{pictured(result.Passed, "late"), pictured(result.Passed, "later"), pictured(result.Passed, "shared")}})
	report.Add(result.Flow{
		Status: result.Failed, Steps: []result.Step{pictured(result.Passed, "shared"), pictured(result.Passed, "lost"), {}, pictured(result.Failed, "failure")},
		Earlier: []result.Flow{{Steps: []result.Step{pictured(result.Failed, "attempt")}}},
	})
	var asked []result.FileID
	read := func(id result.FileID) ([]byte, error) {
		if asked = append(asked, id); id == "lost" {
			return nil, errors.New("gone")
		}
		noise := make([]byte, 750) // About 1,060 bytes in the page.
		_, err := rand.NewChaCha8([32]byte{}).Read(noise)
		return noise, err
	}
	var page strings.Builder
	if err := report.WriteWithin(3500, &page, result.Summary{}, read); err != nil {
		t.Fatal(err)
	}
	if want := []result.FileID{"failure", "attempt", "shared", "lost", "late"}; !slices.Equal(asked, want) {
		t.Errorf("read %v, want %v", asked, want)
	}
	for id, want := range map[string]int{"failure": 1, "attempt": 1, "shared": 1, "lost": 0, "late": 0, "later": 0} {
		if got := strings.Count(page.String(), `id="file-`+hex.EncodeToString([]byte(id))+`"`); got != want {
			t.Errorf("%s is embedded %d times, want %d", id, got, want)
		}
	}
	if want := `{"unreadable":["lost"],"leftOut":2,"budgetBytes":3500}`; !strings.Contains(page.String(), want) {
		t.Errorf("the page does not say %s", want)
	}
}

func TestTheViewerCannotEndItsOwnElement(t *testing.T) {
	for _, ending := range []string{"</script", "</style", "<!--"} {
		if strings.Contains(strings.ToLower(viewerScript+viewerStyle), ending) {
			t.Errorf("the bundle holds %s", ending)
		}
	}
}

func TestAFlowThatCannotBeWrittenIsAnError(t *testing.T) {
	var report HTML
	report.Add(result.Flow{Name: "Sums", Outputs: map[string]any{"mean": math.NaN()}})
	if err := report.Write(io.Discard, result.Summary{}, nil); err == nil || !strings.Contains(err.Error(), "Sums") {
		t.Errorf("got %v, want an error that names the flow", err)
	}
}

func TestReportsKeepLittleOfEachFlow(t *testing.T) {
	const flows, mostBytesEach = 10_000, 400
	heap := func() int {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc)
	}
	steps := slices.Repeat([]result.Step{pictured(result.Passed, result.IDOf(nil))}, 10)
	for name, report := range map[string]interface{ Add(result.Flow) }{"HTML": &HTML{}, "JUnit": &JUnit{}, "JSON": &JSON{}} {
		report.Add(result.Flow{Status: result.Passed, Steps: steps}) // The first pays for the compressors.
		before := heap()
		for row := range flows {
			report.Add(result.Flow{Name: "Buy a tea", File: "buy.flow.yaml", Row: row, Status: result.Passed, Steps: steps})
		}
		if each := (heap() - before) / flows; each > mostBytesEach {
			t.Errorf("%s keeps %d bytes of each flow, want at most %d", name, each, mostBytesEach)
		}
		runtime.KeepAlive(report)
	}
}
