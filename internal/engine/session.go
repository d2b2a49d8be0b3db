package engine

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// The timeouts that hold unless a user sets others.
const (
	DefaultTimeout           = 5 * time.Second
	DefaultNavigationTimeout = 30 * time.Second
)

// Config is what a session runs with. Only Driver is needed.
type Config struct {
	Driver  driver.Driver
	BaseURL flow.BaseURL
	Inputs  vars.Inputs
	// DataFile is the one that Inputs come from, which no step may replace.
	DataFile string
	// Uses lie under the flow's own use, the lowest first.
	Uses []*yamlfile.Node
	// Device, if it is set, lies over all of them.
	Device flow.Device
	// Profile keeps the baselines and the setups of one profile apart from those of others.
	Profile string
	// Timeout is per step.
	Timeout time.Duration
	// SetupDriver, if it is set, runs the setups in place of Driver.
	SetupDriver driver.Driver
	// Setups is shared by the flows of a suite.
	Setups          *Setups
	UpdateSnapshots bool
	Healing         Healing
	// TestIDs are the attributes that hold a test id, where they are not the usual ones.
	TestIDs []string
	// Retries is how often a flow that fails is run again.
	Retries int
	// Keep stores a file of this run in one of the project's own folders, and returns its path.
	Keep func(folder, name string, data []byte) (string, error)
	// OnStep gets each step's brief record once that is final.
	OnStep func(result.Step)
	Hooks  Hooks
	// Recorder, if there is one, gets the records with their detail. CaptureAll adds the page after every step to that.
	Recorder   Recorder
	CaptureAll bool
	// Follower may be nil.
	Follower Follower
	// ForPerson makes the flow's own page one that someone can go on working in.
	ForPerson bool
	// Root is the folder from which a recipe's paths start.
	Root string

	part result.Part
	// secrets are those of the attempt before, or of the flow that starts this setup.
	secrets *secret.Masker
}

// Hooks are called around each step that runs, and may use the session meanwhile. An error fails the step.
type Hooks struct {
	Before func(ctx context.Context, moment Moment) error
	After  func(ctx context.Context, moment Moment, record result.Step) error
}

// Moment is a session at a step.
type Moment struct {
	Session *Session
	Step    *flow.Step
	// Number is that of the step's record, and Depth counts the steps that it is inside.
	Number, Depth int
}

// Session is a live page with its variables. One goroutine uses it at a time.
type Session struct {
	*shared
	scope *vars.Scope
	// saved names what steps have saved in the flow or call that is running.
	saved map[string]bool
	users map[string]*user
	// here is where the step that is running stands.
	here setting
	journal
}

// shared is what the sessions of a loop's concurrent rounds have in common with their flow's.
type shared struct {
	config    Config
	plan      *Plan
	masker    secret.Masker
	startedAt time.Time
	reads     *reads
	// numbered counts the steps that have started or been skipped.
	numbered atomic.Int64
	// hasPersonsPage is true once the flow has its own page, after which every other is a new one.
	hasPersonsPage atomic.Bool

	following sync.Mutex

	mu sync.Mutex
	// withheld keeps texts once every secret is known.
	withheld []func()
	// setupRuns are the records that belong in this flow's.
	setupRuns []result.Flow
}

// setting is what a step inherits from those around it.
type setting struct {
	flow      *flow.Flow
	user      string
	timeout   time.Duration
	dialog    *flow.DialogPolicy
	iteration []int
	depth     int
	handlers  []flow.Handler
	// cleaningUp is true for the steps of finally, which go on after a failure.
	cleaningUp bool
	// goals are the flow's checkpoints that are yet to be met, or nil where they are not looked at.
	goals *flow.Block
}

// Open starts a session on a blank page, with the plan's variables, surroundings and setup. It runs none of its steps.
func (p *Plan) Open(ctx context.Context, config Config) (*Session, error) {
	s := p.newSession(config)
	if err := s.open(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (p *Plan) newSession(config Config) *Session {
	config.Timeout, config.BaseURL = cmp.Or(config.Timeout, DefaultTimeout), p.baseURL(config.BaseURL)
	config.Setups = cmp.Or(config.Setups, &Setups{})
	if config.Inputs == nil {
		config.Inputs = vars.Given{}
	}
	s := &Session{shared: &shared{config: config, plan: p, startedAt: time.Now()}, saved: map[string]bool{}, users: map[string]*user{}}
	if config.secrets != nil {
		s.masker.Include(config.secrets)
	}
	s.reads = newReads(config.Inputs, func() { s.tellRecipe(false) })
	s.scope = vars.NewScope(&s.masker, s.reads)
	s.here = setting{flow: p.Flow, timeout: config.Timeout, handlers: p.Handlers}
	return s
}

func (s *Session) open(ctx context.Context) error {
	s.readAhead()
	err := s.bind(s.plan.Variables)
	if err == nil {
		_, err = s.user(ctx, "")
	}
	if err != nil {
		return s.presentError(diagnose(ctx, err))
	}
	s.tellRecipe(true)
	return nil
}

// Close gives the pages back.
func (s *Session) Close() {
	for _, each := range s.users {
		each.page.Close(!each.troubled)
	}
}

// Do runs one step, and returns its record once the page has caught up with it. The step is no part of a flow that is
// running: it calls no hook, and does not count toward that flow's verdict.
func (s *Session) Do(ctx context.Context, step *flow.Step) result.Step {
	before, outer := s.journal, s.here
	s.journal, s.here.goals = journal{offRecord: true}, nil
	_ = s.runStep(ctx, step, false) // The record has the error.
	record := s.masked(s.records[len(s.records)-1])
	s.journal, s.here = before, outer
	return record
}

// RunText is Do for a step as it would be written in a flow, and returns its failure.
func (s *Session) RunText(ctx context.Context, text string) error {
	step, err := s.ParseStep(text)
	if err != nil {
		return err
	}
	if record := s.Do(ctx, step); record.Error != nil {
		return record.Error
	}
	return nil
}

// ParseStep reads one step, as it would be written in a flow, for Do.
func (s *Session) ParseStep(text string) (*flow.Step, error) {
	node, err := yamlfile.Parse("step", text)
	if err != nil {
		return nil, err
	}
	if len(node.Items) == 1 {
		node = node.Items[0]
	}
	return flow.ParseStep(node, s.plan.compiler.Actions.Vocabulary())
}
