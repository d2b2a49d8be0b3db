package report

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/waymark/waymark/internal/atlas"
)

var (
	//go:embed bundle/map.js
	mapScript string
	//go:embed bundle/map.css
	mapStyle string
)

const mapStandIn = `<div id="viewer"><p class="unstarted">This Waymark map needs JavaScript. If a CI server blocks that, download its folder and open it.</p></div>
`

// WriteMapPage writes the page that belongs in a map's folder. The map is in it, as a page from a file cannot fetch one.
// web/viewer/map/model.ts is the other end.
func WriteMapPage(to io.Writer, m *atlas.Map) error {
	// The page shows steps as a flow would have them. Many are the same, so each is parsed once.
	lines := map[string]string{}
	note := func(steps ...atlas.Step) []atlas.Step {
		written := make([]atlas.Step, len(steps))
		for at, step := range steps {
			if lines[string(step)] == "" {
				lines[string(step)] = flowLine(step)
			}
			written[at], _ = json.Marshal(lines[string(step)]) // A string always encodes.
		}
		return written
	}
	shown := *m
	shown.States, shown.Transitions = []*atlas.State{}, []*atlas.Transition{}
	for _, state := range m.States {
		own := *state
		own.Checks, own.Keys = note(state.Checks...), nil
		shown.States = append(shown.States, &own)
	}
	for _, transition := range m.Transitions {
		own := *transition
		if own.Steps = note(own.Steps...); own.Toast != nil {
			own.Toast = note(own.Toast)[0]
		}
		shown.Transitions = append(shown.Transitions, &own)
	}
	// The writer keeps its first error for Flush.
	out := bufio.NewWriter(to)
	writeHead(out, "map", mapScript, mapStyle, "'self' file: data:")
	fmt.Fprint(out, mapStandIn)
	err := writeJSONBlock(out, "map", shown)
	fmt.Fprintf(out, "<script>%s</script>\n</body>\n</html>\n", mapScript)
	return errors.Join(err, out.Flush())
}
