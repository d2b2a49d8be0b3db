package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/waymark/waymark/bench/explore/fixtures"
)

//go:embed crawljax
var crawljaxFiles embed.FS

// crawljaxSettings are the ways in which Crawl.java tells states apart: by the DOM less its text and attributes, the
// same while also clicking whatever has a listener, by page fragments (FragGen), and by the whole DOM (the default).
var crawljaxSettings = []string{"structure", "listeners", "fragments", "exact"}

// crawljaxGrace allows for starting Java, which is not timed.
const crawljaxGrace = 30 * time.Second

type crawljax struct{ source, classPath, browser, driver string }

// installCrawljax fetches it from Maven Central.
func installCrawljax(ctx context.Context, folder string) (*crawljax, error) {
	browser, noBrowser := exec.LookPath(cmp.Or(os.Getenv("WAYMARK_BROWSER"), "chromium"))
	driver, noDriver := exec.LookPath("chromedriver")
	if err := errors.Join(noBrowser, noDriver, os.CopyFS(folder, crawljaxFiles)); err != nil {
		return nil, err
	}
	maven := exec.CommandContext(ctx, "mvn", "-q", "-B", "dependency:build-classpath", "-Dmdep.outputFile=classpath.txt")
	maven.Dir = filepath.Join(folder, "crawljax")
	if output, err := maven.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("mvn: %w\n%s", err, output)
	}
	classPath, err := os.ReadFile(filepath.Join(maven.Dir, "classpath.txt"))
	return &crawljax{filepath.Join(maven.Dir, "Crawl.java"), string(classPath), browser, driver}, err
}

func (c *crawljax) crawl(ctx context.Context, opts options, app *instance, setting string) ([]state, error) {
	scratch, err := os.MkdirTemp("", "cj")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	args := []string{"-cp", c.classPath}
	for name, value := range map[string]any{
		"url": app.url + "/", "signIn": app.signInPath, "login": fixtures.Login, "password": fixtures.Password,
		"setting": setting, "budgetMs": opts.budget.Milliseconds(), "browsers": cmp.Or(opts.workers, runtime.NumCPU()),
		"browser": c.browser, "webdriver.chrome.driver": c.driver, "browserArg": blockOtherHosts, "root": os.Geteuid() == 0,
	} {
		args = append(args, fmt.Sprintf("-D%s=%v", name, value))
	}
	limited, cancel := context.WithTimeout(ctx, opts.budget+crawljaxGrace)
	defer cancel()
	var output bytes.Buffer
	java := exec.CommandContext(limited, "java", append(args, c.source)...)
	java.Dir, java.Env = scratch, append(os.Environ(), "TMPDIR="+scratch)
	java.Stdout, java.Stderr, java.WaitDelay = &output, &output, time.Second
	// It can overrun its time or fail as it stops. What it has found by then still counts.
	ended := runWithChildren(java)

	var states []state
	for line := range strings.Lines(output.String()) {
		var found struct {
			Ms        int64
			URL, Text string
		}
		if text, ok := strings.CutPrefix(line, "state "); ok && json.Unmarshal([]byte(text), &found) == nil {
			states = append(states, state{found.URL, found.Text, time.Duration(found.Ms) * time.Millisecond})
		}
	}
	log := filepath.Join(filepath.Dir(c.source), app.name+"-"+setting+".log")
	if len(states) == 0 {
		return nil, fmt.Errorf("it found no state: %w\n%s", cmp.Or(ended, errors.New("it ended early")), &output)
	}
	return states, errors.Join(ctx.Err(), os.WriteFile(log, output.Bytes(), 0o600))
}
