package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/waymark/waymark/bench/harness"
)

func findBrowser() (string, error) {
	name := cmp.Or(os.Getenv("WAYMARK_BROWSER"), "chromium-headless-shell")
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("no browser; name one in WAYMARK_BROWSER: %w", err)
	}
	return filepath.Abs(path)
}

func printMachine(ctx context.Context, browser, waymark string) error {
	memory, _ := parseMiB(procField("/proc/meminfo", "MemTotal"))
	processor := cmp.Or(procField("/proc/cpuinfo", "model name"), "unknown processor")
	rows := [][]string{{"Machine", fmt.Sprintf("%s, %d cores, %.0f GiB, %s/%s",
		processor, runtime.NumCPU(), memory/1024, runtime.GOOS, runtime.GOARCH)}}
	for _, part := range []struct {
		name    string
		command []string
	}{
		{"Browser", []string{browser, "--version"}},
		{"Waymark", []string{waymark, "version"}},
		{"Playwright Test", []string{"node", playwrightCLI, "--version"}},
		{"Node", []string{"node", "--version"}},
	} {
		output, err := exec.CommandContext(ctx, part.command[0], part.command[1:]...).Output()
		if err != nil {
			return fmt.Errorf("%s: %w (run `make bench` in the repository's root)", strings.Join(part.command, " "), err)
		}
		version, _, _ := strings.Cut(string(output), "\n")
		rows = append(rows, []string{part.name, strings.TrimPrefix(version, "Version ")})
	}
	harness.PrintTable("Set-up", "Figures are medians of the rounds, with the least and the greatest in brackets.",
		[]string{"Part", "Used"}, rows)
	return nil
}
