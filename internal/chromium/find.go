package chromium

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
)

// BrowserVariable is the environment variable that names the browser's executable.
const BrowserVariable = "WAYMARK_BROWSER"

// Find returns the browser to start. Without a window it prefers the headless shell, which is several times faster.
func Find(headed bool) (string, error) {
	if named := os.Getenv(BrowserVariable); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", diag.New(diag.Environment, "%s names %q, which is not a program", BrowserVariable, named).
				WithHint("correct it, or unset it to let Waymark find a browser")
		}
		if headed && isHeadlessShell(path) {
			return "", diag.New(diag.Environment, "%s names the headless shell, which cannot show a window", BrowserVariable).
				WithHint("name Chrome, Chromium or Edge, or leave out --headed")
		}
		return path, nil
	}
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if path, err := exec.LookPath(candidate); err == nil && (!headed || !isHeadlessShell(path)) {
			return path, nil
		}
	}
	return "", diag.New(diag.Environment, "found no Chrome, Chromium or Edge").
		WithHint("install one (on Debian: apt-get install chromium chromium-headless-shell), or set %s", BrowserVariable)
}

func isHeadlessShell(path string) bool {
	return strings.Contains(strings.ReplaceAll(filepath.Base(path), "_", "-"), "headless-shell")
}

// candidates lists names on the PATH and full paths, best first.
func candidates(system string, getenv func(string) string) []string {
	shells := []string{"chrome-headless-shell", "chromium-headless-shell", "headless_shell"}
	names := []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "chrome", "msedge"}
	var installed []string
	switch system {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Google Chrome for Testing"} {
			for _, root := range []string{"/", getenv("HOME")} {
				installed = append(installed, filepath.Join(root, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, app := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if root := getenv(variable); root != "" {
					installed = append(installed, root+`\`+app)
				}
			}
		}
	default:
		installed = []string{"/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium"}
	}
	return slices.Concat(shells, names, installed)
}

func hintForFailedStart(output string) string {
	switch {
	case strings.Contains(output, "X server") || strings.Contains(output, "$DISPLAY"):
		return "--headed and record need a display; on a server, run under xvfb-run"
	case strings.Contains(output, "sandbox"):
		return "Chromium's sandbox cannot start; on Debian, install chromium-sandbox or allow user namespaces"
	default:
		return "check that the browser starts by itself, or name another in " + BrowserVariable
	}
}
