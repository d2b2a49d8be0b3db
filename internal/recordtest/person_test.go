//go:build linux

package recordtest_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/fixture"
)

// player is the Node process that plays the person in every test. It ends with its input.
type player struct {
	command *exec.Cmd
	input   io.Writer
	replies *json.Decoder
}

var sharedDriver *player

func needDriver(t *testing.T) *player {
	if sharedDriver != nil {
		return sharedDriver
	}
	if _, err := os.Stat("../../bench/node_modules/@playwright/test"); err != nil {
		t.Skip("skipped, as it needs Playwright: run scripts/ensure-tools bench-packages")
	}
	command := exec.Command("node", "testdata/person.mjs")
	command.Stderr = os.Stderr
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	must(t, inputErr, outputErr, command.Start())
	sharedDriver = &player{command, input, json.NewDecoder(output)}
	return sharedDriver
}

// person sits at the browser with this address, and has files to upload in folder.
type person struct{ address, folder string }

// do runs a script with the words of testdata/person.mjs, and returns what it returns.
func (p person) do(t *testing.T, code string) string {
	t.Helper()
	d := needDriver(t)
	watchdog := time.AfterFunc(2*patience, func() { _ = d.command.Process.Kill() })
	defer watchdog.Stop()
	var reply struct{ Value, Error string }
	request := map[string]string{"address": p.address, "folder": p.folder, "code": code}
	if err := errors.Join(json.NewEncoder(d.input).Encode(request), d.replies.Decode(&reply)); err != nil {
		sharedDriver = nil
		t.Fatalf("the person got stuck (%v) in\n%s", errors.Join(err, d.command.Process.Kill(), d.command.Wait()), code)
	}
	if reply.Error != "" {
		t.Fatalf("the person failed: %s\nin\n%s", reply.Error, code)
	}
	return reply.Value
}

// startBrowser starts the person's browser with one blank tab, and returns its address.
func startBrowser(t *testing.T) string {
	executable, err := chromium.Find(false)
	must(t, err)
	return startBrowserWith(t, executable, "--disable-back-forward-cache") // Playwright loses a page that comes back from it.
}

func startBrowserWith(t *testing.T, executable, more string) string {
	temp := shortTempDir(t)
	browser := exec.Command(executable, "--headless", "--no-sandbox", "--disable-background-networking", fixture.BlockOtherHosts,
		"--remote-debugging-port=0", "--user-data-dir="+temp, "--no-first-run", "--site-per-process", "--window-size=1280,720",
		"--disable-gpu", "--disable-dev-shm-usage", "--disable-smooth-scrolling", "--hide-scrollbars", more,
		"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4", "about:blank")
	browser.Env = append(os.Environ(), "TMPDIR="+temp)
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	printed, err := browser.StderrPipe()
	must(t, err, browser.Start())
	kill := func() { _ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) } // The person may have closed it.
	t.Cleanup(func() {
		kill()
		_ = browser.Wait() // It reports the kill.
	})
	defer time.AfterFunc(patience, kill).Stop()
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if _, socket, found := strings.Cut(lines.Text(), "DevTools listening on "); found {
			go io.Copy(io.Discard, printed) //nolint:errcheck // A full pipe would block the browser.
			return socket
		}
	}
	t.Fatal("the browser did not start")
	return ""
}

func shortTempDir(t *testing.T) string {
	temp, err := os.MkdirTemp("", "w") //nolint:usetesting // t.TempDir's name is too long for the browser's socket.
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(temp) })
	return temp
}
