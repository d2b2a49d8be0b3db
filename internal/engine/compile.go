// Package engine checks flows and runs their steps. Whatever drives a page does so through its Session, so that
// waiting, masking and records are written once.
package engine

import (
	"cmp"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Compiler checks the flows of one project. It reads each file once, however many flows use it.
type Compiler struct {
	Actions action.Registry
	// Read returns a file's text.
	Read func(path string) (string, error)
	// ReadLock, which may be nil, returns a lock's text or fs.ErrNotExist.
	ReadLock func(path string) (string, error)
	// Uses are the project's use and its profiles, which may hold a flow's variables.
	Uses []*yamlfile.Node

	mu         sync.Mutex
	vocabulary flow.Vocabulary
	parsed     map[string]parsedFlow
	// books are by the paths that the places of steps have.
	books map[string]*book
	// atOnce has the steps before which the page must not be left to catch up.
	atOnce sync.Map
}

type parsedFlow struct {
	flow *flow.Flow
	err  error
}

// Plan is a flow that has been checked.
type Plan struct {
	*flow.Flow
	// Files are all those that it depends on, its own too.
	Files []string
	// Borrowed names the variables that it uses without declaring them.
	Borrowed []string

	compiler *Compiler
	// setups has the plan that starts each session; "" is the flow's own.
	setups map[string]*Plan
	// needed are the variables, of it and of what it calls, that only inputs can give a value.
	needed           []flow.Variable
	unnamedBaselines []*flow.Step
	checkpoints      []result.Checkpoint
	// sources are its own file, and then those that it calls or is set up by.
	sources []*flow.Flow
	// learnsSecrets is true when a text may turn out to be a secret after a step has met it.
	learnsSecrets bool
	// relative is the first step that needs a base URL, if any.
	relative *flow.Step
}

func (c *Compiler) parse(path string) (*flow.Flow, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.parsed == nil {
		c.parsed, c.books, c.vocabulary = map[string]parsedFlow{}, map[string]*book{}, c.Actions.Vocabulary()
	}
	key := identity(path)
	known, found := c.parsed[key]
	if !found {
		var text string
		if text, known.err = c.Read(path); known.err == nil {
			known.flow, known.err = flow.Parse(path, text, c.vocabulary)
		}
		if known.err == nil {
			c.books[path], known.err = c.newBook(known.flow)
		}
		c.parsed[key] = known
	}
	return known.flow, known.err
}

func (c *Compiler) bookOf(file string) *book {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.books[file]
}

// identity is the same for every way to write a file's path.
func identity(path string) string {
	absolute, err := filepath.Abs(path)
	if resolved, linkErr := filepath.EvalSymlinks(absolute); err == nil && linkErr == nil {
		return resolved
	}
	return cmp.Or(absolute, path)
}

// Compile parses and checks a flow, and returns all of its mistakes. It needs neither a browser nor variables' values.
func (c *Compiler) Compile(path string, inputs vars.Inputs) (*Plan, error) {
	plan, err := c.compile(path, inputs, nil)
	mistakes := diag.All(err)
	slices.SortStableFunc(mistakes, func(a, b *diag.Error) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	return plan, mistakes.Err()
}

// compile is told of the flows whose setup this one is.
func (c *Compiler) compile(path string, inputs vars.Inputs, settingUp []*flow.Flow) (*Plan, error) {
	parsed, err := c.parse(path)
	if parsed == nil {
		return nil, err
	}
	plan := &Plan{Flow: parsed, Files: []string{path}, sources: []*flow.Flow{parsed}, compiler: c, setups: map[string]*Plan{}}
	k := &checker{plan: plan, names: vars.NewNames(inputs), checked: map[*flow.Flow]bool{}}
	k.mistakes.Add(err)
	k.checkTop()
	plan.Borrowed = k.names.Borrowed

	setups := map[string]*yamlfile.Node{"": parsed.Setup}
	for _, session := range parsed.Sessions {
		setups[session.Key] = session.Value.Setup
	}
	for _, name := range slices.Sorted(maps.Keys(setups)) {
		if node := setups[name]; node != nil {
			k.mistakes.Add(plan.compileSetup(name, node, inputs, append(settingUp, parsed)))
		}
	}
	return plan, k.mistakes.Err()
}

func (p *Plan) compileSetup(session string, node *yamlfile.Node, inputs vars.Inputs, settingUp []*flow.Flow) error {
	var written string
	if err := (yamlfile.Decoder{}).Decode("setup", node, &written); err != nil {
		return err
	}
	path := flow.Beside(p.File, written)
	parsed, err := p.compiler.parse(path)
	if parsed == nil {
		return blamingUser(err, node.Place)
	}
	if slices.Contains(settingUp, parsed) {
		return node.Errorf("the setups form a cycle: %s", chainOf(append(settingUp, parsed))).WithHint("a setup cannot depend on itself")
	}
	setup, err := p.compiler.compile(path, inputs, settingUp)
	// Its cookies and tokens are secrets once it has ended.
	setup.learnsSecrets = true
	p.setups[session], p.Files, p.sources = setup, append(p.Files, setup.Files...), append(p.sources, setup.sources...)
	return err
}

// blamingUser moves an error about a whole file, such as its absence, to the line that names the file.
func blamingUser(err error, place diag.Place) error {
	if mistake := diag.All(err)[0]; mistake.Line == 0 && mistake.File != "" {
		return diag.New(diag.Invalid, "%v", mistake).At(place).WithHint("paths start at the flow's folder")
	}
	return err
}

// Needed lists the variables that have no value but from inputs, those of its setups too.
func (p *Plan) Needed() []flow.Variable {
	needed := slices.Clone(p.needed)
	for _, setup := range p.setups {
		needed = append(needed, setup.Needed()...)
	}
	return needed
}

// baseURL falls back on the site that the flow opens.
func (p *Plan) baseURL(given flow.BaseURL) flow.BaseURL {
	if given != "" || p.URL == nil {
		return given
	}
	site, _, _ := strings.Cut(p.URL.Text, "${")
	if address, err := url.Parse(site); err == nil && flow.IsAbsolute(site) && address.Host != "" && (site == p.URL.Text || address.Path != "") {
		return flow.BaseURL(address.Scheme + "://" + address.Host)
	}
	return ""
}

// Ready checks what only a run needs: a base URL, and a sound value for every variable.
func (p *Plan) Ready(baseURL flow.BaseURL, inputs vars.Inputs) error {
	var mistakes diag.List
	baseURL = p.baseURL(baseURL)
	if _, err := baseURL.Resolve("/"); err != nil && p.relative != nil {
		mistakes.Add(diag.New(diag.Usage, "this address is relative, and there is no base URL").
			At(p.relative.Params.Place).WithHint("%s", diag.From(err).Hint))
	}
	for _, variable := range slices.Concat(p.needed, p.Variables) {
		input, found := variable.Lookup(inputs)
		if found {
			_, err := variable.FromInput(input)
			mistakes.Add(err)
		} else if variable.Default == nil {
			mistakes.Add(MissingValue(variable))
		}
	}
	for _, setup := range p.setups {
		mistakes.Add(setup.Ready(baseURL, inputs))
	}
	return mistakes.Distinct().Err()
}
