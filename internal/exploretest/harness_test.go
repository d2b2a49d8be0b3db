//go:build linux

// Package exploretest_test tests exploring from outside: the command explores apps whose true screens are known, and
// which record whatever would change their data.
package exploretest_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/bench/explore/fixtures"
	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/cli"
	"github.com/waymark/waymark/internal/fixture"
)

const (
	mapDir     = "map"
	signInFile = "_sign-in.flow.yaml"
	// ampleBudget is only reached by an explorer that does not end by itself.
	ampleBudget = 2 * time.Minute
	patience    = ampleBudget + time.Minute
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"waymark": func() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }})
}

// site is a served app.
type site struct {
	*fixtures.App
	url string
}

func serve(t *testing.T, name string) site {
	app := fixtures.New(name)
	server := httptest.NewServer(app)
	t.Cleanup(server.Close)
	return site{app, server.URL}
}

// serveForFlows gives an app whose sign-in lasts, since a suite signs in only once.
func serveForFlows(t *testing.T, name string) site {
	s := serve(t, name)
	s.SessionLimit.Store(0)
	return s
}

// project is a folder, and the site that is explored from it.
type project struct {
	site
	dir, temp string
}

func newProject(t *testing.T, name string) *project {
	temp, err := os.MkdirTemp("", "w") //nolint:usetesting // t.TempDir's name is too long for the browser's socket.
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(temp) })
	p := &project{serve(t, name), t.TempDir(), temp}
	p.write(t, "waymark.yaml", fmt.Sprintf("history: false\nbrowserArgs: [%q]\n", fixture.BlockOtherHosts))
	if p.SignIn != "" {
		p.write(t, signInFile, p.SignIn)
	}
	return p
}

func (p *project) write(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600))
}

// process is a running command.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

func (p *project) start(t *testing.T, args ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	c := &process{Cmd: exec.CommandContext(ctx, "waymark", args...)}
	c.Dir, c.Stdout, c.Stderr, c.WaitDelay = p.dir, &c.stdout, &c.stderr, time.Second
	c.Env = append(os.Environ(), "TMPDIR="+p.temp, "GORACE=atexit_sleep_ms=0")
	c.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	c.Cancel = func() error { return syscall.Kill(-c.Process.Pid, syscall.SIGKILL) }
	must(t, c.Start())
	return c
}

// exits returns the standard output.
func (c *process) exits(t *testing.T, status int) []byte {
	t.Helper()
	err := c.Wait()
	if c.ProcessState.ExitCode() != status {
		t.Fatalf("%s should end with status %d: %v\n%s%.6000s", strings.Join(c.Args, " "), status, cmp.Or(err, errors.New("0")), &c.stderr, &c.stdout)
	}
	return c.stdout.Bytes()
}

func (p *project) run(t *testing.T, status int, args ...string) []byte {
	t.Helper()
	return p.start(t, args...).exits(t, status)
}

func (p *project) startExploring(t *testing.T, flags ...string) *process {
	t.Helper()
	args := []string{"explore", p.url + "/", "-o", mapDir, "--json"}
	if p.SignIn != "" {
		args = append(args, "--setup", signInFile)
	}
	if !slices.Contains(flags, "--budget") {
		args = append(args, "--budget", ampleBudget.String())
	}
	return p.start(t, append(args, flags...)...)
}

func (p *project) explore(t *testing.T, flags ...string) *atlas.Map {
	t.Helper()
	decode[map[string]any](t, p.startExploring(t, flags...).exits(t, 0))
	return p.load(t)
}

func (p *project) read(t *testing.T, fileOfMap string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(p.dir, mapDir, fileOfMap))
	must(t, err)
	return data
}

func (p *project) load(t *testing.T) *atlas.Map {
	t.Helper()
	return decode[*atlas.Map](t, p.read(t, atlas.File))
}

func (p *project) outlines(t *testing.T, m *atlas.Map) []string {
	t.Helper()
	var texts []string
	for _, state := range m.States {
		texts = append(texts, string(p.read(t, atlas.CaptureFile(state.ID, atlas.Settled, atlas.OutlineFile))))
	}
	return texts
}

// stateOf gives the first state that shows a true screen, or nil.
func (p *project) stateOf(t *testing.T, m *atlas.Map, screen string) *atlas.State {
	t.Helper()
	for i, text := range p.outlines(t, m) {
		if p.ScreenOf(text).Name == screen {
			return m.States[i]
		}
	}
	return nil
}

func (p *project) needState(t *testing.T, m *atlas.Map, screen string) *atlas.State {
	t.Helper()
	state := p.stateOf(t, m, screen)
	if state == nil {
		t.Fatalf("no state shows the screen %q", screen)
	}
	return state
}

func idsOf(m *atlas.Map) []string {
	var ids []string
	for _, state := range m.States {
		ids = append(ids, state.ID)
	}
	slices.Sort(ids)
	return ids
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(each string) bool { return slices.Contains(some, each) })
}

func hasPart(list []string, part string) bool {
	return slices.ContainsFunc(list, func(each string) bool { return strings.Contains(each, part) })
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in\n%.2000s", err, data)
	}
	return value
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}
