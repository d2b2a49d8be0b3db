package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"

	"github.com/waymark/waymark/bench/apps"
	"github.com/waymark/waymark/internal/result"
)

//go:embed testdata/page.js
var pageScript string

// probes are the steps that can stand for acting on an element, in the order to try them. None changes the page.
var probes = []func(xpath string) object{
	func(xpath string) object { return object{"hover": object{"xpath": xpath}} },
	func(xpath string) object { return object{"scroll": object{"xpath": xpath}} },
	func(xpath string) object { return object{"triggerEvent": object{"xpath": xpath, "event": "probe"}} },
}

type verdict string

const (
	right   verdict = "right"
	wrong   verdict = "wrong"
	refused verdict = "refused"
)

// An outcome is what a step did on the new page. It is empty where no step ran.
type outcome struct {
	verdict verdict
	step    result.Step
}

// A trial follows one element through the measurements.
type trial struct {
	element
	screen string
	probe  int
	// unlearned is why no probe could take the element on the old page.
	unlearned           string
	redesigned, deleted outcome
}

func (t *trial) step() object {
	step := probes[t.probe](t.Old)
	step["onError"] = "continue"
	return step
}

// A batch is the elements that share a flow, and so a lock.
type batch struct {
	name   string
	screen screen
	trials []*trial
}

func (b batch) learned() []*trial {
	return slices.DeleteFunc(slices.Clone(b.trials), func(t *trial) bool { return t.unlearned != "" })
}

type appTrials struct {
	app    string
	trials []*trial
}

func measureSet(ctx context.Context, opts options, root project, shared string) ([]appTrials, error) {
	pairs, err := loadSet(shared, opts.apps)
	if err != nil {
		return nil, err
	}
	var measured []appTrials
	for _, p := range pairs {
		log.Printf("measuring %s", p.Name)
		m := measurement{project: root.within(p.Name), opts: opts}
		trials := m.divide(p)
		if err := m.measure(ctx, shared, p.Name); err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
		measured = append(measured, appTrials{p.Name, trials})
	}
	return measured, nil
}

// A measurement is that of one app.
type measurement struct {
	project project
	opts    options
	batches []batch
}

func (m *measurement) divide(p pair) (all []*trial) {
	for _, s := range p.Screens {
		var trials []*trial
		for _, e := range s.Elements {
			trials = append(trials, &trial{element: e, screen: s.Name})
		}
		size := max(len(trials), 1)
		if m.opts.alone {
			size = 1
		}
		for chunk := range slices.Chunk(trials, size) {
			m.batches = append(m.batches, batch{strconv.Itoa(len(m.batches) + 1), s, chunk})
		}
		all = append(all, trials...)
	}
	return all
}

func (m *measurement) measure(ctx context.Context, shared, app string) error {
	before, err := apps.Start(ctx, shared, app+"-old")
	if err != nil {
		return err
	}
	err = m.learn(ctx, before.BaseURL)
	before.Stop()
	if err != nil {
		return fmt.Errorf("learning: %w", err)
	}
	after, err := apps.Start(ctx, shared, app+"-new")
	if err != nil {
		return err
	}
	defer after.Stop()
	if m.opts.wants(redesignTable) {
		if err := m.replay(ctx, after.BaseURL); err != nil {
			return err
		}
		if err := m.judge(ctx, after.BaseURL); err != nil {
			return err
		}
	}
	if m.opts.wants(deletedTable) {
		return m.replayDeleted(ctx, after.BaseURL)
	}
	return nil
}

// A round is one run of the binary, with what to do about the results of some of its steps.
type round struct {
	flows    []*flow
	watchers []watcher
}

type watcher struct {
	flow *flow
	line int
	see  func(result.Step) error
}

func (r *round) watch(f *flow, step object, see func(result.Step) error) {
	if !slices.Contains(r.flows, f) {
		r.flows = append(r.flows, f)
	}
	r.watchers = append(r.watchers, watcher{f, f.add(step), see})
}

func (m *measurement) play(ctx context.Context, baseURL string, r round, flags ...string) error {
	flags = append(flags, "--timeout", m.opts.timeout.String(), "--workers", strconv.Itoa(m.opts.workers))
	if err := m.project.run(ctx, baseURL, r.flows, flags...); err != nil {
		return err
	}
	for _, w := range r.watchers {
		step, err := w.flow.step(w.line)
		if err != nil {
			return err
		}
		if err := w.see(step); err != nil {
			return err
		}
	}
	return nil
}

// learn leaves a lock for each batch. A batch is learned again for as long as one of its elements needs another probe.
func (m *measurement) learn(ctx context.Context, baseURL string) error {
	for pending := m.batches; len(pending) > 0; {
		var r round
		again := map[string]bool{}
		for _, b := range pending {
			f := b.screen.Old.open("old-" + b.name)
			if err := os.RemoveAll(m.project.lockOf(f.name)); err != nil {
				return err
			}
			for _, t := range b.learned() {
				step := t.step()
				step["timeout"] = "2s"
				r.watch(f, step, func(ran result.Step) error {
					if ran.Error != nil {
						again[b.name] = true
						if t.probe++; t.probe == len(probes) {
							t.unlearned = ran.Error.Message
						}
					}
					return nil
				})
			}
		}
		if err := m.play(ctx, baseURL, r, "--learn"); err != nil {
			return err
		}
		pending = slices.DeleteFunc(slices.Clone(pending), func(b batch) bool { return !again[b.name] })
	}
	return nil
}

// openNew begins a flow on the new page, with the lock of the old one.
func (m *measurement) openNew(prefix string, b batch) (*flow, error) {
	f := b.screen.New.open(prefix + b.name)
	if len(b.learned()) == 0 {
		return f, nil
	}
	return f, m.project.copyLock("old-"+b.name, f.name)
}

// record takes any pick for a wrong one, until it has been judged.
func (o *outcome) record(step result.Step) error {
	*o = outcome{wrong, step}
	if step.Status == result.Failed {
		o.verdict = refused
	} else if step.Element == nil {
		return fmt.Errorf("line %d is %s and names no element", step.Line, step.Status)
	}
	return nil
}

func (m *measurement) replay(ctx context.Context, baseURL string) error {
	var r round
	for _, b := range m.batches {
		f, err := m.openNew("new-", b)
		if err != nil {
			return err
		}
		for _, t := range b.learned() {
			r.watch(f, t.step(), t.redesigned.record)
		}
	}
	return m.play(ctx, baseURL, r)
}

// judge opens each screen once more, since only the page can tell whether a pick and an answer take the same click.
func (m *measurement) judge(ctx context.Context, baseURL string) error {
	var r round
	flows := map[string]*flow{}
	for _, b := range m.batches {
		if flows[b.screen.Name] == nil {
			flows[b.screen.Name] = b.screen.New.open("judge-" + b.name)
		}
		f := flows[b.screen.Name]
		for _, t := range b.learned() {
			if t.redesigned.verdict == refused {
				continue
			}
			name := fmt.Sprintf("right%d", len(r.watchers))
			args := object{"pick": t.redesigned.step.Element.XPath, "answers": t.answers()}
			r.watch(f, inPage("isRight", args, name), func(ran result.Step) error {
				if ran.Error != nil {
					return fmt.Errorf("judging %s: %w", t.What, ran.Error)
				}
				if f.ran.Outputs[name] == true {
					t.redesigned.verdict = right
				}
				return nil
			})
		}
	}
	return m.play(ctx, baseURL, r)
}

func (m *measurement) replayDeleted(ctx context.Context, baseURL string) error {
	var r round
	for _, b := range m.batches {
		f, err := m.openNew("deleted-", b)
		if err != nil {
			return err
		}
		for _, t := range b.learned() {
			if !t.gone() {
				f.add(inPage("takeOut", t.answers(), ""))
				r.watch(f, t.step(), t.deleted.record)
				f.add(inPage("putBack", object{}, ""))
			}
		}
	}
	return m.play(ctx, baseURL, r)
}

// inPage is a step that calls a function of pageScript.
func inPage(function string, args any, saveAs string) object {
	script := object{"code": pageScript + "return " + function + "(args);", "args": args}
	if saveAs != "" {
		script["saveAs"] = saveAs
	}
	return object{"script": script, "timeout": "10s"}
}
