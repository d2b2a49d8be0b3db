package engine

import (
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Recorder keeps a flow's record while it grows. Its methods are called from several goroutines, and must not block.
type Recorder interface {
	// Progress gets a part of the record of the run that has its StartedAt. A step may come again, with more in it.
	Progress(part result.Flow)
	// File keeps what a record refers to.
	File(id result.FileID, content []byte)
}

// longestText is well under what the page cuts a text to, which it does without knowing the secrets.
const longestText = 2000

// masked is the one way by which a step's record leaves a session. Inside, its detail is raw and may still grow.
func (s *Session) masked(record result.Step) result.Step {
	record.Element = secret.Copy(&s.masker, record.Element, longestText)
	record.Notes = secret.Copy(&s.masker, record.Notes, longestText)
	record.Detail = secret.Copy(&s.masker, record.Detail, longestText)
	if record.Error != nil && s.plan.learnsSecrets {
		record.Error = s.presentError(new(*record.Error))
	}
	return record
}

// tell hands a step to the recorder as it ends, whether or not a retry may yet take it back.
func (s *Session) tell(step result.Step) {
	if s.config.Recorder != nil && !s.offRecord {
		s.config.Recorder.Progress(s.partWith(step))
	}
}

func (s *Session) partWith(step result.Step) result.Flow {
	if s.plan.learnsSecrets {
		step = withoutPageText(step)
	}
	part := s.newFlowRecord()
	part.Steps = []result.Step{s.masked(step)}
	return part
}

// tellIfLong lets the record of a run that is killed say at which step that was.
func (r *running) tellIfLong() (stop func() bool) {
	const long = 100 * time.Millisecond
	if r.config.Recorder == nil || r.offRecord {
		return func() bool { return false }
	}
	step := r.record
	step.Status, step.Detail = result.Running, &result.Detail{Written: step.Written, StartedAt: r.began}
	return time.AfterFunc(long, func() { r.config.Recorder.Progress(r.partWith(step)) }).Stop
}

// withoutPageText leaves out whatever may hold a secret that only a later step will name.
func withoutPageText(step result.Step) result.Step {
	raw := step.Detail
	step.Detail = &result.Detail{StartedAt: raw.StartedAt, EndedAt: raw.EndedAt}
	step.Capture.Immediate, step.Capture.Settled, step.Notes = raw.Capture.Immediate, raw.Capture.Settled, nil
	step.Element = step.Element.Brief()
	return step
}

func (s *Session) keepFile(content []byte) result.FileID {
	if content == nil || s.config.Recorder == nil {
		return ""
	}
	id := result.IDOf(content)
	s.config.Recorder.File(id, content)
	return id
}

// whenSecretsAreKnown puts off the masking and keeping of a text until the flow's end, if it may learn more of them.
func (s *Session) whenSecretsAreKnown(keep func()) {
	if !s.plan.learnsSecrets {
		keep()
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.withheld = append(s.withheld, keep)
}

// begin marks the moment at which the step itself starts, once the page is done with the steps before it.
func (r *running) begin(isAside bool) {
	witness := r.witness(r.user)
	if witness == nil || r.record.Before != nil {
		return
	}
	r.record.Before = new(witness.View())
	if !isAside {
		r.user.trail = append(r.user.trail, r)
	}
}

// witness is nil where steps get no detail from the page.
func (s *Session) witness(of *user) driver.Witness {
	if of == nil || s.config.Recorder == nil || s.offRecord {
		return nil
	}
	witness, _ := of.page.(driver.Witness)
	return witness
}

// describe completes the step's detail.
func (r *running) describe() {
	detail := r.record.Detail
	if detail == nil {
		return
	}
	r.begin(true)
	detail.StartedAt, detail.EndedAt = r.began, r.began.Add(time.Duration(r.record.Duration))
	detail.Extracted, detail.Resolved = vars.Data(r.env.Extracted), r.resolved()
	if compared := r.env.Compared; compared != nil {
		capture := &detail.Capture
		capture.Baseline, capture.Actual, capture.Diff = r.keepFile(compared.Baseline), r.keepFile(compared.Actual), r.keepFile(compared.Diff)
	}
	r.takeEvents(r.user, false)
}

// expand notes the value that each template had. It cannot be evaluated again for the record, as unique() would differ.
func (r *running) expand(template string) (any, error) {
	value, err := r.scope.Expand(template)
	if err == nil && r.record.Detail != nil {
		r.expanded = append(r.expanded, expansion{template, value})
	}
	return value, err
}

type expansion struct {
	template string
	value    any
}

// written masks before it quotes, as the quoting of YAML is not among the forms that the masker knows.
func (s *Session) written(step *flow.Step) string {
	if s.masker.IsEmpty() {
		return step.Written()
	}
	return step.Heading().Rewritten(s.maskScalar).Line()
}

func (s *Session) maskScalar(scalar *yamlfile.Node) *yamlfile.Node {
	if masked := s.masker.Text(scalar.Text); masked != scalar.Text {
		return yamlfile.NodeOf(masked)
	}
	return scalar
}

func (r *running) resolved() string {
	if r.expanded == nil {
		return ""
	}
	left := slices.Clone(r.expanded)
	return r.step.Heading().Rewritten(func(scalar *yamlfile.Node) *yamlfile.Node {
		at := slices.IndexFunc(left, func(each expansion) bool { return strings.Contains(scalar.Text, "${") && each.template == scalar.Text })
		if at < 0 {
			return r.maskScalar(scalar)
		}
		value := r.masker.Value(vars.Data(left[at].value))
		left = slices.Delete(left, at, at+1)
		return yamlfile.NodeOf(value)
	}).Line()
}

// takeEvents gives each of the page's new events to the step during which it began, which may have ended since.
func (s *Session) takeEvents(of *user, withUnfinished bool) {
	witness := s.witness(of)
	if witness == nil || len(of.trail) == 0 {
		return
	}
	events := witness.TakeEvents(withUnfinished)
	var grown []*running
	during := func(moment time.Time) *driver.Events {
		next, _ := slices.BinarySearchFunc(of.trail, moment, func(step *running, moment time.Time) int { return step.began.Compare(moment) })
		step := of.trail[max(next-1, 0)]
		if step.told && !slices.Contains(grown, step) {
			grown = append(grown, step)
		}
		return &step.record.Events
	}
	of.trail[len(of.trail)-1].record.Dropped += events.Dropped
	for _, message := range events.Console {
		during(message.At).AddMessage(message)
	}
	for _, exchange := range events.Network {
		during(exchange.At).AddExchange(exchange)
	}
	for _, step := range grown {
		s.tell(step.record)
	}
}
