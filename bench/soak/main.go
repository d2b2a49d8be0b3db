// Command soak runs the demo's and the fixtures' flows over and over through the binary, with every core kept busy,
// and fails if any run differs from what its flow expects.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/demo"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

var (
	binary = flag.String("waymark", "bin/waymark", "the binary to run")
	runs   = flag.Int("runs", 1000, "the least number of flow runs")
	only   = flag.String("set", "", "run only this set of fixtures, or demo")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := soak(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func soak(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "waymark-soak-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	settings := fmt.Appendf(nil, "browserArgs: [%q]\n", fixture.BlockOtherHosts)
	if err := os.WriteFile(filepath.Join(folder, flow.SettingsFile), settings, 0o600); err != nil {
		return err
	}
	sets, flows, err := chosenSets()
	if err != nil {
		return err
	}
	for range runtime.NumCPU() {
		go keepBusy(ctx)
	}
	started, repeat, flakes := time.Now(), (*runs+flows-1)/flows, 0
	for _, set := range sets {
		wrong, err := runSet(ctx, set, filepath.Join(folder, set.Name), repeat)
		if err != nil {
			return fmt.Errorf("%s: %w", set.Name, err)
		}
		fmt.Printf("%-12s %4d runs, %d wrong\n", set.Name, repeat*len(set.Flows), wrong)
		flakes += wrong
	}
	fmt.Printf("%d runs of %d flows in %v with %d busy cores: %d wrong\n", repeat*flows, flows, time.Since(started).Round(time.Second), runtime.NumCPU(), flakes)
	if flakes > 0 {
		return errors.New("some runs flaked")
	}
	return nil
}

func keepBusy(ctx context.Context) {
	for ctx.Err() == nil { //nolint:revive // Spinning is the point.
	}
}

func chosenSets() (sets []fixture.Set, flows int, err error) {
	shop := fixture.Set{Name: "demo", Files: map[string]string{}}
	if shop.Flows, err = fs.Glob(demo.Flows(), "*.flow.yaml"); err != nil {
		return nil, 0, err
	}
	for _, name := range shop.Flows {
		text, err := fs.ReadFile(demo.Flows(), name)
		if err != nil {
			return nil, 0, err
		}
		shop.Files[name] = string(text)
	}
	for _, set := range append(fixture.Sets(), shop) {
		if *only == "" || *only == set.Name {
			sets, flows = append(sets, set), flows+len(set.Flows)
		}
	}
	if flows == 0 {
		return nil, 0, fmt.Errorf("there is no set %q", *only)
	}
	return sets, flows, nil
}

// runSet returns how many runs were not as expected.
func runSet(ctx context.Context, set fixture.Set, folder string, repeat int) (wrong int, err error) {
	site, err := set.Start(folder)
	if err != nil {
		return 0, err
	}
	defer site.Close()
	if set.Name == "demo" {
		shop := httptest.NewServer(demo.Handler())
		defer shop.Close()
		site.URL = shop.URL
	}
	// Flows that are meant to fail make the command fail, so it is the document that counts.
	output, failure := exec.CommandContext(ctx, *binary, "run", folder, "--json", "--base-url", site.URL,
		"--var", "port="+site.Port, "--repeat", strconv.Itoa(repeat)).Output()
	var run result.Run
	if err := json.Unmarshal(output, &run); err != nil || len(run.Flows) != repeat*len(set.Flows) {
		return 0, errors.Join(failure, err, run.Errors.Err(), errors.New("some flows did not run"))
	}
	for _, each := range run.Flows {
		name := filepath.Base(each.File)
		err := set.Verify(each)
		if set.Name == "demo" && each.Status == result.Passed {
			continue // The demo's flows do not mark the notes that they expect.
		}
		if err != nil {
			fmt.Printf("%s/%s: %v\n", set.Name, name, err)
			wrong++
		}
	}
	return wrong, nil
}
