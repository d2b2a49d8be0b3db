package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/waymark/waymark/bench/harness"
	"github.com/waymark/waymark/internal/chromium/cdp"
)

const clicksInARound = 12

var eventKinds = []string{"press", "release", "key down", "key up"}

// measureRecording times input on a page of 5,000 elements with and without the recorder, in turns.
func (b *benchmark) measureRecording(ctx context.Context) ([]harness.Target, error) {
	base, err := b.servers.baseURL(ctx, lightPages)
	if err != nil {
		return nil, err
	}
	who, err := newPerson(ctx, b.waymark.browser, filepath.Join(b.waymark.outputDir, "person"))
	if err != nil {
		return nil, err
	}
	defer who.leave()
	var starts sample
	alone, recorded := map[string]sample{}, map[string]sample{}
	for range 3 * b.rounds {
		err := errors.Join(who.open(ctx, base+"/large.html"), who.work(ctx, alone), who.open(ctx, base+"/large.html"))
		if err != nil {
			return nil, err
		}
		start, err := b.record(ctx, who, func() error { return who.work(ctx, recorded) })
		if starts = append(starts, start); err != nil {
			return nil, err
		}
	}
	var rows [][]string
	var added sample
	for _, kind := range eventKinds {
		with, without := recorded[kind], alone[kind]
		added = append(added, with.median()-without.median())
		rows = append(rows, []string{kind, fmt.Sprint(len(with))})
		for _, figure := range []float64{without.median(), with.median(), without.percentile(95), with.percentile(95)} {
			rows[len(rows)-1] = append(rows[len(rows)-1], fmt.Sprintf("%.1f", figure))
		}
	}
	harness.PrintTable("Recording", "Milliseconds from sending an event until the page has handled it. The recorder started in "+starts.String()+" ms.",
		[]string{"Event", "Events", "Median alone", "Median recorded", "95th alone", "95th recorded"}, rows)
	return []harness.Target{
		limitTarget("From the command's start until it records a loaded page", starts.median(), 500, " ms"),
		limitTarget("Recording adds to an event, most of the medians", slices.Max(added), 5, " ms"),
	}, nil
}

// record returns the time until the recorder was at work, and fails unless it has got every step.
func (b *benchmark) record(ctx context.Context, who *person, work func() error) (float64, error) {
	file := filepath.Join(b.waymark.outputDir, "recorded.flow.yaml")
	recorder := exec.CommandContext(ctx, b.waymark.binary, "record", "--cdp", who.address, "-o", file, "--force")
	printed, err := recorder.StdoutPipe()
	begun := time.Now()
	if err = errors.Join(err, recorder.Start()); err != nil {
		return 0, err
	}
	_, err = awaitLine(printed, "Recording")
	start := milliseconds(time.Since(begun))
	if err == nil {
		err = work()
	}
	if err = errors.Join(err, recorder.Process.Signal(os.Interrupt), recorder.Wait()); err != nil {
		return 0, err
	}
	flow, err := os.ReadFile(file)
	if err == nil && (strings.Count(string(flow), "name: Star,") != clicksInARound || !strings.Contains(string(flow), strings.Repeat("a", clicksInARound))) {
		err = fmt.Errorf("steps are missing from\n%s", flow)
	}
	return start, err
}

// work clicks buttons and types, at the pace of a very quick person.
func (p *person) work(ctx context.Context, times map[string]sample) error {
	const pause = 60 * time.Millisecond
	var places [][2]float64
	err := p.evaluate(ctx, fmt.Sprintf(`[...[...document.querySelectorAll("button")].slice(0, %d), document.querySelector("input")]
		.map((each) => each.getBoundingClientRect()).map(({x, y}) => [x + 5, y + 5])`, clicksInARound), &places)
	do := func(kind string, send func() cdp.Reply[cdp.None]) {
		taken, failure := timed(ctx, pause, send)
		times[kind], err = append(times[kind], taken), errors.Join(err, failure)
	}
	for _, at := range places {
		do("move", p.mouse(input.DispatchMouseEventTypeMouseMoved, at))
		do("press", p.mouse(input.DispatchMouseEventTypeMousePressed, at))
		do("release", p.mouse(input.DispatchMouseEventTypeMouseReleased, at))
	}
	for range clicksInARound {
		do("key down", p.key(input.DispatchKeyEventTypeKeyDown))
		do("key up", p.key(input.DispatchKeyEventTypeKeyUp))
	}
	return err
}
