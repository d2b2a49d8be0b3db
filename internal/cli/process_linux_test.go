package cli_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/fixture"
)

// workspace is a project with a temporary folder of its own, by which its browsers can be told from any others.
type workspace struct {
	dir, temp string
	// opened gets a value for each request of the page, with its User-Agent.
	opened chan string
}

func newWorkspace(t *testing.T, steps string) *workspace {
	temp, err := os.MkdirTemp("", "w") //nolint:usetesting // t.TempDir's name is too long for the browser's socket.
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(temp) })
	w := &workspace{dir: t.TempDir(), temp: temp, opened: make(chan string, 100)}
	server := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		w.opened <- request.UserAgent()
		fmt.Fprint(response, `<!doctype html><button onclick="document.title = 'Saved'">Save</button>`)
	}))
	t.Cleanup(server.Close)
	for name, text := range map[string]string{
		"waymark.yaml": fmt.Sprintf("baseUrl: %s\nbrowserArgs: [%q]", server.URL, fixture.BlockOtherHosts),
		"a.flow.yaml":  "url: /\nsteps: " + steps,
	} {
		must(t, os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600))
	}
	return w
}

func (w *workspace) command(t *testing.T, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir, command.Env = w.dir, append(os.Environ(), "TMPDIR="+w.temp)
	return command
}

func (w *workspace) browserProcesses() (count int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); bytes.Contains(line, []byte(w.temp+"/waymark-browser")) {
			count++
		}
	}
	return count
}

func (w *workspace) leftovers() []string {
	left, _ := filepath.Glob(filepath.Join(w.temp, "*"))
	return left
}

func (w *workspace) startAndSignal(t *testing.T, signal syscall.Signal) (stdout string, status int) {
	var out strings.Builder
	command := w.command(t, "waymark", "run", "--json", "--repeat", "3", "--workers", "1")
	command.Stdout = &out
	must(t, command.Start())
	<-w.opened
	if w.browserProcesses() == 0 {
		t.Error("the browser's processes are not recognised")
	}
	must(t, command.Process.Signal(signal))
	status = statusOf(command.Wait())
	for deadline := time.Now().Add(30 * time.Second); w.browserProcesses() > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the browser is still running")
		}
	}
	return out.String(), status
}

const (
	waitsForEver = "[{click: Never, timeout: 1h}]"
	saves        = "[{click: Save}, {assert: {title: Saved}}]"
)

func TestCtrlCReportsAndLeavesNothing(t *testing.T) {
	w := newWorkspace(t, waitsForEver)
	stdout, status := w.startAndSignal(t, syscall.SIGINT)
	var run struct{ Flows []struct{ Status string } }
	if err := json.Unmarshal([]byte(stdout), &run); err != nil || status != 130 || fmt.Sprint(run.Flows) != "[{failed} {skipped} {skipped}]" {
		t.Errorf("exit status %d, %v: %s", status, err, stdout)
	}
	if left := w.leftovers(); len(left) > 0 {
		t.Errorf("left %q", left)
	}
}

func TestFinallyRunsAfterCtrlC(t *testing.T) {
	w := newWorkspace(t, waitsForEver+"\nfinally: [{http: {url: /, headers: {User-Agent: cleanup}}}]")
	if _, status := w.startAndSignal(t, syscall.SIGINT); status != 130 {
		t.Errorf("exit status %d", status)
	}
	for agent := ""; agent != "cleanup"; agent = <-w.opened {
		if len(w.opened) == 0 {
			t.Fatal("finally did not run")
		}
	}
}

func TestWatchRunsAFlowAgainWhenItChanges(t *testing.T) {
	w := newWorkspace(t, saves)
	command := w.command(t, "waymark", "run", "--watch", "--html", "report.html")
	printed, _ := command.StdoutPipe()
	must(t, command.Start())
	lines := bufio.NewScanner(printed)
	untilWatching := func() (text string) {
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "Watching") {
			text += lines.Text()
		}
		return text
	}
	untilWatching()
	must(t, os.WriteFile(filepath.Join(w.dir, "b.flow.yaml"), []byte("steps: [{delay: 0s}]"), 0o600))
	if again := untilWatching(); !strings.Contains(again, "✓ b") || !strings.Contains(again, "1 passed") {
		t.Errorf("a new flow gave %q", again)
	}
	must(t, os.WriteFile(filepath.Join(w.dir, "app.js"), nil, 0o600))
	if again := untilWatching(); !strings.Contains(again, "2 passed") {
		t.Errorf("a change to the app gave %q", again)
	}
	must(t, command.Process.Signal(syscall.SIGINT))
	if status := statusOf(command.Wait()); status != 130 {
		t.Errorf("exit status %d", status)
	}
}

func TestAfterAKillTheBrowserEndsAndTheNextRunSweeps(t *testing.T) {
	w := newWorkspace(t, waitsForEver)
	w.startAndSignal(t, syscall.SIGKILL)
	if len(w.leftovers()) == 0 {
		t.Fatal("there is nothing to sweep")
	}
	must(t, os.WriteFile(filepath.Join(w.dir, "a.flow.yaml"), []byte("url: /\nsteps: "+saves), 0o600))
	if output, err := w.command(t, "waymark", "run").CombinedOutput(); err != nil || len(w.leftovers()) > 0 {
		t.Errorf("%v, left %q: %s", err, w.leftovers(), output)
	}
}

func TestHeadedShowsARealWindow(t *testing.T) {
	executable := fixture.FullBrowser(t)
	if _, err := exec.LookPath("xvfb-run"); err != nil {
		t.Skip("skipped, as it needs xvfb-run")
	}
	t.Setenv(chromium.BrowserVariable, executable)
	w := newWorkspace(t, saves)
	if output, err := w.command(t, "xvfb-run", "-a", "waymark", "run", "--headed", "--repeat", "2").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if agent := <-w.opened; strings.Contains(agent, "Headless") {
		t.Errorf("the browser is %s", agent)
	}
}

func TestARunningBrowserIsUsedAndLeftAsItWas(t *testing.T) {
	executable, err := chromium.Find(false)
	must(t, err)
	w := newWorkspace(t, saves)
	browser := w.command(t, executable, "--headless", "--no-sandbox", "--disable-background-networking", fixture.BlockOtherHosts,
		"--remote-debugging-port=0", "--user-data-dir="+w.temp, "--user-agent=Running", "data:text/html,<title>Mine</title>")
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	printed, _ := browser.StderrPipe()
	must(t, browser.Start())
	defer func() {
		must(t, syscall.Kill(-browser.Process.Pid, syscall.SIGKILL))
		_ = browser.Wait() // It reports the kill.
	}()
	var socket string
	for lines := bufio.NewScanner(printed); socket == "" && lines.Scan(); {
		_, socket, _ = strings.Cut(lines.Text(), "DevTools listening on ")
	}
	host := strings.Split(socket, "/")[2]
	for _, address := range []string{socket, "http://" + host, strings.Split(host, ":")[1]} {
		if output, err := w.command(t, "waymark", "run", "--cdp", address).CombinedOutput(); err != nil || <-w.opened != "Running" {
			t.Fatalf("%s: %v: %s", address, err, output)
		}
	}
	var tabs []struct{ Type, Title string }
	for deadline := time.Now().Add(30 * time.Second); fmt.Sprint(tabs) != "[{page Mine}]"; time.Sleep(20 * time.Millisecond) {
		response, err := http.Get("http://" + host + "/json/list")
		if err != nil || time.Now().After(deadline) {
			t.Fatalf("the browser has the tabs %v: %v", tabs, err)
		}
		must(t, json.NewDecoder(response.Body).Decode(&tabs))
		response.Body.Close()
		tabs = slices.DeleteFunc(tabs, func(tab struct{ Type, Title string }) bool { return tab.Type != "page" })
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
