package report

import (
	"encoding/hex"
	"io"

	"github.com/waymark/waymark/internal/result"
)

// fileBudget is how many bytes of a page its files may take. Browsers open a larger one slowly, or not at all.
const fileBudget = 200_000_000

// wantedFiles has the ids of the files that the flows refer to, by how much they matter. Each is a line of hexadecimal,
// as an id from an imported history may be anything.
type wantedFiles struct {
	ofFailedSteps, ofFailedFlows, others spool
}

// absentFiles tells the viewer why a file is not in the page.
type absentFiles struct {
	Unreadable []result.FileID `json:"unreadable,omitempty"`
	LeftOut    int             `json:"leftOut"`
	Budget     int             `json:"budgetBytes"`
}

func (w *wantedFiles) add(flow result.Flow, failed bool) {
	for _, step := range flow.Steps {
		if step.Detail == nil {
			continue
		}
		ids := &w.others
		if step.Status == result.Failed {
			ids = &w.ofFailedSteps
		} else if failed {
			ids = &w.ofFailedFlows
		}
		for _, file := range step.Capture.Files() {
			ids.addLine(hex.AppendEncode(nil, []byte(file.ID)))
		}
	}
	for _, earlier := range flow.Earlier {
		w.add(earlier, failed)
	}
}

// write embeds each file once. From the first that does not fit it only counts, so as not to read gigabytes in vain.
func (w *wantedFiles) write(out io.Writer, blocks *blockPacker, read func(result.FileID) ([]byte, error), budget int) absentFiles {
	absent, seen := absentFiles{Budget: budget}, map[string]bool{}
	for _, ids := range []*spool{&w.ofFailedSteps, &w.ofFailedFlows, &w.others} {
		for _, line := range ids.lines() {
			if seen[string(line)] {
				continue
			}
			seen[string(line)] = true
			if absent.LeftOut > 0 {
				absent.LeftOut++
				continue
			}
			id, _ := hex.AppendDecode(nil, line) // add wrote it.
			content, err := read(result.FileID(id))
			if err != nil {
				absent.Unreadable = append(absent.Unreadable, result.FileID(id))
				continue
			}
			block := blocks.pack("file-"+string(line), content)
			if budget -= len(block); budget < 0 {
				absent.LeftOut++
			} else {
				_, _ = out.Write(block) // As in HTML.write.
			}
		}
	}
	return absent
}
