//go:build linux

package exploretest_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/waymark/waymark/internal/atlas"
)

var noisyPages = map[string]string{
	"/": `<h1>Home</h1><p>It is <span id=clock></span>.</p><p id=tip></p><a href="/look">Look</a>
		<button onclick="toast.textContent = 'Link copied'; setTimeout(() => toast.textContent = '', 1500)">Copy link</button>
		<button onclick="fetch('/notes/delete?all')">Tidy up</button>
		<div id=toast role=status></div>
		<script>
		clock.textContent = Date.now();
		tip.textContent = Array.from({length: 20}, () => "abcdefghij"[Math.floor(Math.random() * 10)]).join("");
		</script>`,
	"/look": `<h1 style="background: white">Look</h1><p>Plain words</p><canvas id=chart></canvas>
		<script>chart.getContext("2d").fillRect(Math.random() * 200, 0, 90, 90)</script>`,
}

func TestVerifyMasksNoiseAndFindsChanges(t *testing.T) {
	var build atomic.Pointer[strings.Replacer]
	build.Store(strings.NewReplacer())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "delete") {
			t.Error("a harmless caption has deleted the notes")
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, build.Load().Replace(noisyPages[r.URL.Path]))
	}))
	t.Cleanup(server.Close)
	p := newProject(t, "shop")
	p.url = server.URL
	if m := p.explore(t); len(m.States) != 2 {
		t.Fatalf("the states are %q", idsOf(m))
	}
	p.run(t, 0, "map", "verify", mapDir)

	for _, each := range []struct{ old, changed, want string }{
		{"background: white", "background: navy", "it is drawn otherwise"},
		{"Plain words", "Other sayings", `it has gained text "other sayings"`},
		{"'Link copied'", "''", `no message follows: Click "Copy link"`},
		{`<a href="/look">Look</a>`, "", "its path fails"},
	} {
		build.Store(strings.NewReplacer(each.old, each.changed))
		var differences []string
		for _, verdict := range decode[struct{ States []atlas.Verdict }](t, p.run(t, 1, "map", "verify", mapDir, "--json", "--timeout", "500ms")).States {
			if differences = append(differences, verdict.Differences...); verdict.Diff != "" {
				p.read(t, filepath.Join("..", verdict.Diff))
			}
		}
		if !hasPart(differences, each.want) {
			t.Errorf("without %s, the differences are %q", each.old, differences)
		}
	}
}
