//go:build linux

// Package recordtest_test tests the recorder from outside. Playwright plays a person while the command records, and the
// replay must cause the same requests and end in the same state.
package recordtest_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/internal/cli"
	"github.com/waymark/waymark/internal/fixture"
)

var rehearse = flag.Bool("rehearse", false, "play the round trips with no recorder, to check their pages and scripts")

const (
	flowFile = "a.flow.yaml"
	lockFile = "a.flow.lock"
	patience = 30 * time.Second
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"waymark": func() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }})
}

// desk is a project, a site, and a person at a browser of their own.
type desk struct {
	person
	site      *site
	dir, temp string
}

func newDesk(t *testing.T, site *site) *desk {
	needDriver(t)
	d := &desk{site: site, dir: t.TempDir(), temp: shortTempDir(t)}
	d.person = person{startBrowser(t), t.TempDir()}
	d.configure(t)
	d.do(t, "") // Playwright sets the browser up as it connects, which must not undo what the recorder sets.
	return d
}

func (d *desk) configure(t *testing.T, browserArgs ...string) {
	args := jsonOf(append(browserArgs, fixture.BlockOtherHosts))
	d.write(t, "waymark.yaml", fmt.Sprintf("baseUrl: %s\nhistory: false\nbrowserArgs: %s\n", d.site.url, args))
}

func (d *desk) write(t *testing.T, name, text string) {
	must(t, os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o600))
}

// read gives "" for a file that is missing.
func (d *desk) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(d.dir, name))
	return string(data)
}

// process is a running command.
type process struct {
	command        *exec.Cmd
	stdout, stderr transcript
	exited         chan struct{}
}

type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func (d *desk) start(t *testing.T, name string, args ...string) *process {
	p := &process{command: exec.Command(name, args...), exited: make(chan struct{})}
	p.command.Dir, p.command.Stdout, p.command.Stderr, p.command.WaitDelay = d.dir, &p.stdout, &p.stderr, time.Second
	p.command.Env = append(os.Environ(), "TMPDIR="+d.temp, "GORACE=atexit_sleep_ms=0")
	p.command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	must(t, p.command.Start())
	go func() {
		_ = p.command.Wait() // ProcessState has the status.
		close(p.exited)
	}()
	t.Cleanup(func() {
		if !p.hasExited() {
			_ = syscall.Kill(-p.command.Process.Pid, syscall.SIGKILL) // It may just have ended.
			<-p.exited
		}
		if t.Failed() || testing.Verbose() {
			t.Logf("%s printed\n%s", strings.Join(p.command.Args, " "), p.printed())
		}
	})
	return p
}

func (p *process) printed() string { return p.stderr.String() + p.stdout.String() }

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// await waits until what was printed matches a pattern.
func (p *process) await(t *testing.T, pattern string) {
	t.Helper()
	matches := func() bool { return regexp.MustCompile(pattern).MatchString(p.printed()) }
	if eventually(patience, func() bool { return p.hasExited() || matches() }); !matches() {
		t.Fatalf("the command never printed %s", pattern)
	}
}

func (p *process) exits(t *testing.T, status int) {
	t.Helper()
	if !eventually(2*patience, p.hasExited) {
		t.Fatalf("waymark %s does not end", p.command.Args[1])
	}
	if got := p.command.ProcessState.ExitCode(); got != status {
		t.Fatalf("waymark %s ended with status %d, not %d", p.command.Args[1], got, status)
	}
}

func (p *process) interrupt(t *testing.T, status int) {
	t.Helper()
	must(t, p.command.Process.Signal(syscall.SIGINT))
	p.exits(t, status)
}

const recordingLine = `(?m)^Recording`

// record returns once the recorder is at work in the person's browser.
func (d *desk) record(t *testing.T, args ...string) *process {
	t.Helper()
	t.Cleanup(func() {
		if t.Failed() || testing.Verbose() {
			t.Logf("the flow is\n%s", d.read(flowFile))
		}
	})
	recorder := d.start(t, "waymark", append([]string{"record", "--cdp", d.address}, args...)...)
	recorder.await(t, recordingLine)
	return recorder
}

// outcome is what the person has caused. state is an expression for the page.
func (d *desk) outcome(t *testing.T, state string) visit {
	t.Helper()
	final := d.do(t, "return page.evaluate("+jsonOf("JSON.stringify("+state+")")+")")
	return visit{d.site.visited().requests, final}
}

// replay runs the flow in a new browser, and requires the same outcome.
func (d *desk) replay(t *testing.T, want visit, state string, args ...string) {
	t.Helper()
	if d.read(lockFile) == "" {
		t.Error("there is no lock")
	}
	// The page may still be at work after the last step, so it reports until its state is the awaited one.
	report := `for (const end = Date.now() + 3000; Date.now() < end; await new Promise((go) => setTimeout(go, 30)))
		if ((await fetch("/final-state", {method: "POST", body: JSON.stringify(` + state + `)})).status === 200) break;`
	d.write(t, "copy.flow.yaml", d.read(flowFile)+"\nfinally: [{script: "+jsonOf(report)+"}]\n")
	d.write(t, "copy.flow.lock", d.read(lockFile))
	d.site.beginVisit(want.state)
	d.start(t, "waymark", append([]string{"run", "--strict", "copy.flow.yaml"}, args...)...).exits(t, 0)
	if got := d.site.visited(); got.String() != want.String() {
		t.Errorf("the replay differs\n%s", diff.Diff("person", []byte(want.String()+"\n"), "replay", []byte(got.String()+"\n")))
	}
}

// trip is one round trip. testdata/README.md describes its expectations.
type trip struct {
	page, script string
	expect       expectations
	// reset, if set, puts the app's data back before the replay.
	reset func()
}

func (trip trip) run(t *testing.T, d *desk) {
	address, state := d.site.url+cmp.Or(trip.expect.one("open"), trip.page), cmp.Or(trip.expect.one("state"), pageState)
	args := append([]string{"-o", flowFile, "--json"}, strings.Fields(trip.expect.one("flags"))...)
	if before := trip.expect.one("before"); *rehearse || before != "" {
		d.do(t, "await page.goto("+jsonOf(address)+");"+before)
	} else {
		args = append(args, address)
	}
	var recorder *process
	if !*rehearse {
		recorder = d.record(t, args...)
	}
	// The browser drops input until a page has been drawn.
	d.do(t, "await page.waitForLoadState(); await page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))).catch(() => {})")
	d.do(t, trip.script)
	if recorder != nil {
		recorder.interrupt(t, 0)
	}

	var caused visit
	if !eventually(3*time.Second, func() bool {
		caused = d.outcome(t, state)
		return containsInOrder(caused.String(), trip.expect["causes"])
	}) {
		t.Fatalf("the person should have caused %q, but caused\n%s", trip.expect["causes"], caused)
	}
	if *rehearse {
		t.Logf("the person caused\n%s", caused)
		return
	}

	var summary struct {
		File, Lock string
		Steps      int
		Secrets    []string
	}
	must(t, json.Unmarshal([]byte(recorder.stdout.String()), &summary))
	if filepath.Base(summary.File) != flowFile || filepath.Base(summary.Lock) != lockFile || summary.Steps == 0 {
		t.Errorf("the summary is %+v", summary)
	}
	trip.expect.checkFlow(t, d)
	variables := trip.expect.checkSecrets(t, d, summary.Secrets, recorder.printed())
	must(t, os.RemoveAll(d.folder)) // The flow must have its own copies of uploads.
	if trip.reset != nil {
		trip.reset()
	}
	d.replay(t, caused, state, variables...)
}

func containsInOrder(text string, parts []string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool {
		var found bool
		_, text, found = strings.Cut(text, part)
		return !found
	})
}

func eventually(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func jsonOf(value any) string {
	text, _ := json.Marshal(value) // It is only given text.
	return string(text)
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}
