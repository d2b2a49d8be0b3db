package report

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

func TestAPagesTextCannotActOnTheTerminalOrTheLog(t *testing.T) {
	const hostile = "a\x1b]0;title\a\u009b2J\u202e\n::error::forged"
	t.Setenv("CLICOLOR_FORCE", "1") // Otherwise the writer would strip the escapes whether or not we do.
	var out strings.Builder
	NewProgress(NewPrinter(&out), false).FlowEnded(result.Flow{
		Name: hostile, Status: result.Failed, Steps: []result.Step{{Notes: []string{hostile}}},
		Error: &diag.Error{Message: hostile, Hint: hostile, Candidates: []string{hostile}, Console: []string{hostile}},
	})
	for _, acting := range []string{"\x1b]", "\a", "\u009b", "\u202e", "\n::"} {
		if strings.Contains(out.String(), acting) {
			t.Errorf("the output holds %q: %q", acting, &out)
		}
	}
	if got := strings.Count(out.String(), `\n::error::forged`); got != 6 {
		t.Errorf("the text is shown %d times, want 6", got)
	}
}
