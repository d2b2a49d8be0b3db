package cli_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/result"
)

func (w *workspace) write(t *testing.T, name, text string) {
	must(t, os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600))
}

func (w *workspace) query(t *testing.T, into any, args ...string) {
	t.Helper()
	printed, err := w.command(t, "waymark", append(args, "--json")...).Output()
	if err != nil {
		t.Fatalf("%v: %v: %s", args, err, printed)
	}
	must(t, json.Unmarshal(printed, into))
}

func (w *workspace) statuses(t *testing.T) map[string]int {
	var list struct{ Runs []struct{ Status string } }
	w.query(t, &list, "runs", "list", "--limit", "1000")
	counts := map[string]int{}
	for _, run := range list.Runs {
		counts[run.Status]++
	}
	return counts
}

func (w *workspace) openDatabase(t *testing.T) *sql.DB {
	db, err := sql.Open("sqlite", filepath.Join(w.dir, ".waymark", "history", "runs.db"))
	must(t, err)
	t.Cleanup(func() { db.Close() })
	var verdict, mode string
	must(t, db.QueryRowContext(t.Context(), "SELECT * FROM pragma_integrity_check, pragma_journal_mode").Scan(&verdict, &mode))
	if verdict != "ok" || mode != "wal" {
		t.Errorf("the database is %s, in the mode %s", verdict, mode)
	}
	return db
}

func TestAfterKill9TheStepsThatHadFinishedAreThere(t *testing.T) {
	const kills, promised = 6, 250 * time.Millisecond
	// A request shows that the step before it has finished.
	heard := make(chan time.Time, 100_000)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { heard <- time.Now() }))
	defer server.Close()
	w := newWorkspace(t, fmt.Sprintf("[{while: 'true', max: 100000, retry: 1, do: [{click: Save}, {http: {url: %q}}]}]", server.URL))
	random := rand.New(rand.NewPCG(1, 2))
	for round := range kills {
		command := w.command(t, "waymark", "run", "--capture", []string{"failure", "all"}[round%2])
		must(t, command.Start())
		first := <-heard
		time.Sleep(promised + time.Duration(random.Int64N(int64(500*time.Millisecond))))
		killed := time.Now()
		must(t, command.Process.Kill())
		_ = command.Wait()
		server.CloseClientConnections()

		var run result.Flow
		w.query(t, &run, "runs", "show")
		due, kept := 0, 0
		for heard <- first; len(heard) > 0; {
			if killed.Sub(<-heard) >= promised {
				due++
			}
		}
		for _, step := range run.Steps {
			if step.Action == "click" && step.Status == result.Passed && step.Before.URL != "" {
				kept++
			}
		}
		if run.Status != result.Interrupted || kept < due {
			t.Errorf("kill %d: the run is %s, with %d of the %d clicks that were due", round, run.Status, kept, due)
		}
		// Every file that a step refers to is whole.
		w.query(t, &run, "runs", "show", "--files", t.TempDir())
	}
	if got := fmt.Sprint(w.statuses(t)); got != fmt.Sprintf("map[interrupted:%d]", kills) {
		t.Error(got)
	}
	w.openDatabase(t)
}

func TestAKilledRunSaysAtWhichStepItWas(t *testing.T) {
	w := newWorkspace(t, "[{click: Save}, {delay: 1h}]")
	command := w.command(t, "waymark", "run", "--capture", "all")
	must(t, command.Start())
	<-w.opened
	describe := func() (text string) {
		var run result.Flow
		printed, _ := w.command(t, "waymark", "runs", "show", "--json").Output()
		_ = json.Unmarshal(printed, &run)
		for _, step := range run.InOrder() {
			text += fmt.Sprintf("%s %s %t; ", step.Action, step.Status, step.Capture.Immediate != "")
		}
		return text
	}
	const finished = "navigate passed true; click passed true; "
	for deadline := time.Now().Add(30 * time.Second); describe() != finished+"delay running false; " && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	must(t, command.Process.Kill())
	_ = command.Wait()
	if got := describe(); got != finished+"delay interrupted false; " {
		t.Error(got)
	}
}

func TestEightWritersStartAHistoryAtOnceBesideAPrune(t *testing.T) {
	w := newWorkspace(t, saves)
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			printed, err := w.command(t, "waymark", "run", "--repeat", "3", "--workers", "1", "--capture", "all", "--timeout", "60s").CombinedOutput()
			if err != nil || bytes.Contains(printed, []byte("warning")) {
				t.Errorf("%v: %s", err, printed)
			}
		})
	}
	ended := make(chan bool)
	go func() { writers.Wait(); close(ended) }()
	for going := true; going; {
		select {
		case <-ended:
			going = false
		case <-time.After(500 * time.Millisecond):
			w.query(t, new(any), "runs", "prune", "--status", "failed,interrupted")
		}
	}
	var export struct {
		Runs     int
		Warnings []any
	}
	w.query(t, &export, "runs", "export", "-o", "all.zip")
	if got := fmt.Sprint(w.statuses(t), export); got != "map[passed:24] {24 []}" {
		t.Error(got)
	}
	w.openDatabase(t)
}

var leaky = fixture.Parse("leaky", `
-- page.html --
<meta charset="utf-8"><label>Card <input oninput="leak(this)"></label><p id="echo"></p><a id="link">Next</a><p id="cookie"></p>
<script>
  document.cookie = "session=cookie-zzqx-5150";
  cookie.textContent = document.cookie;
  console.log(document.cookie);
  function leak(field) {
    const card = field.value;
    field.setAttribute("value", card);
    field.dataset.props = JSON.stringify({ card });
    document.title = echo.textContent = card;
    link.href = "page.html?card=" + encodeURIComponent(card) + "#" + btoa("user:" + card);
    console.log(card, JSON.stringify({ card }));
    fetch("/api/reply?status=500&" + new URLSearchParams({ card }));
    alert(card.toUpperCase());
  }
</script>
`)

func TestASecretIsInNothingThatIsKept(t *testing.T) {
	const card = `zzqx"7 <w&v4/'m>`
	site, w := leaky.Serve(t), newWorkspace(t, saves)
	w.write(t, "_setup.flow.yaml", "url: /page.html\nsteps: [{hover: Next}]")
	w.write(t, "a.flow.yaml", `url: /page.html
setup: _setup.flow.yaml
vars: {card: {secret: true}, note: "paid by ${card}"}
steps:
  - fill: {label: Card, value: "${card}"}
  - fill: {label: Card, value: "${note}"}
  - extract: {css: "#echo", saveAs: echo}
  - click: Next
  - assert: {text: "${card}"}
    timeout: 50ms`)
	run := w.command(t, "waymark", "run", "--base-url", site.URL, "--var", "card="+card, "--capture", "all", "--retries", "1", "--html", "a.html", "--junit", "a.xml", "--json")
	run.Env = append(run.Env, "GITHUB_ACTIONS=true")
	printed, err := run.CombinedOutput()
	if statusOf(err) != 1 || !bytes.Contains(printed, []byte("::error ")) {
		t.Fatalf("%v: %s", err, printed)
	}
	kept := map[string][]byte{"the output": printed}
	for _, args := range []string{"show --json", "show --files out", "audit", "list --json", "export -o runs.zip --html b.html --junit b.xml", "save -o saved.flow.yaml"} {
		kept[args], err = w.command(t, "waymark", strings.Fields("runs "+args)...).CombinedOutput()
		must(t, err)
	}
	w.gatherUnpacked(t, kept)
	if !bytes.Contains(kept["audit"], []byte(" card")) || !bytes.Contains(kept["records"], []byte("/api/reply?status=500\\u0026card=***")) || !bytes.Contains(kept["out/002-dom.html"], []byte(`<p id="echo">***</p>`)) {
		t.Errorf("there is too little to search: %s", kept["out/002-dom.html"])
	}
	for name, content := range kept {
		for _, form := range []string{"zzqx", "ZZQX", url.QueryEscape(card), base64.StdEncoding.EncodeToString([]byte("user:" + card))[8:20]} {
			if at := bytes.Index(content, []byte(form)); at >= 0 && !strings.HasPrefix(http.DetectContentType(content), "image/") {
				t.Errorf("%s has %s", name, content[max(at-100, 0):at+len(form)])
			}
		}
	}
}

var packedBlock = regexp.MustCompile(`<script type="text/plain"[^>]*>([^<]*)`)

// gatherUnpacked adds every file of the project, and what is compressed in them.
func (w *workspace) gatherUnpacked(t *testing.T, kept map[string][]byte) {
	unpacker, err := zstd.NewReader(nil)
	must(t, err)
	defer unpacker.Close()
	project := os.DirFS(w.dir)
	archive, err := zip.OpenReader(filepath.Join(w.dir, "runs.zip"))
	must(t, err)
	defer archive.Close()
	for _, files := range []fs.FS{project, archive} {
		must(t, fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				kept[path], err = fs.ReadFile(files, path)
			}
			if err == nil && strings.HasSuffix(path, ".zst") {
				kept[path], err = unpacker.DecodeAll(kept[path], nil)
			}
			return err
		}))
	}
	delete(kept, "runs.zip")
	for _, report := range []string{"a.html", "b.html"} {
		blocks := packedBlock.FindAllSubmatch(kept[report], -1)
		if len(blocks) < 5 {
			t.Errorf("%s has %d packed blocks", report, len(blocks))
		}
		kept[report] = packedBlock.ReplaceAll(kept[report], nil)
		for i, block := range blocks {
			kept[fmt.Sprint(report, i)], err = io.ReadAll(flate.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(block[1]))))
			must(t, err)
		}
	}
	var packed []byte
	must(t, w.openDatabase(t).QueryRowContext(t.Context(), "SELECT parts FROM records").Scan(&packed))
	kept["records"], err = unpacker.DecodeAll(packed, nil)
	must(t, err)
}
