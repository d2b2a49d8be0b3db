package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Healing says what to do about locks.
type Healing struct {
	// Learn takes the fingerprint of every element, and Apply that of each that is healed.
	Learn, Apply bool
	// Strict fails a flow that has passed only by healing.
	Strict bool
	// Lessons gets what the flows that pass have found out. It may be nil.
	Lessons *Lessons
}

// healer guides one locator of a running step.
type healer struct {
	*running
	action.Target
	book *book
	site int
	// known is nil for a locator that the lock lacks.
	known *locate.Entry
	// isSure is false where steps with the same locator have come or gone, so that the entry may be another's.
	isSure bool

	guide  driver.Guide
	heal   *result.Heal
	lesson *lesson
}

// guide gives a guide to each locator that has a lock or is to get one. An optional step checks for presence, so has none.
func (r *running) guide(targets []action.Target) {
	r.healers = nil
	if r.options.Optional || r.options.Heal != nil && !*r.options.Heal || len(targets) == 0 {
		return
	}
	own := r.plan.compiler.bookOf(r.step.Place.File)
	if own == nil || len(own.known) == 0 && !r.config.Healing.Learn {
		return
	}
	for _, target := range targets {
		at := slices.IndexFunc(own.sites(), func(each site) bool { return each.node == target.Written })
		if at < 0 || hasComputedPosition(target.Written) {
			continue
		}
		h := &healer{running: r, Target: target, book: own, site: at}
		h.known, h.isSure = own.entryFor(at)
		h.InLoop = len(r.here.iteration) > 0
		if h.known == nil && !r.config.Healing.Learn {
			continue
		}
		h.guide.Confirm, h.guide.Release = h.confirm, h.release
		if h.known != nil {
			h.guide.Replace = h.replace
		}
		h.release()
		target.Locator.Guide, r.healers = &h.guide, append(r.healers, h)
	}
}

// hasComputedPosition is true where a variable gives a selector or a position, so that there is no one element to know.
func hasComputedPosition(node *yamlfile.Node) bool {
	return node != nil && (hasComputedPosition(node.Get("within")) || slices.ContainsFunc([]string{"css", "xpath", "nth", "role"}, func(key string) bool {
		return node.Get(key) != nil && strings.Contains(node.Get(key).Text, "${")
	}))
}

func goesByPosition(locator *driver.Locator) bool {
	return locator != nil && (locator.CSS != "" || locator.XPath != "" || locator.Nth != 0 || goesByPosition(locator.Within))
}

// release starts over. A match by meaning stands, so it has no pin.
func (h *healer) release() {
	h.guide.Held, h.guide.Pin, h.guide.Waits, h.heal = "", nil, false, nil
	switch {
	case h.config.Healing.Learn:
		h.guide.Pin = &driver.Pin{}
	case h.isSure && goesByPosition(h.Locator):
		h.guide.Pin = cmp.Or(h.known.Pin, &driver.Pin{Digest: "ask"})
	}
}

func (h *healer) look(ctx context.Context, stage driver.Stage) (*locate.Page, error) {
	scene, err := stage.Scene(ctx)
	if err != nil {
		return nil, err
	}
	return locate.NewPage(scene, h.variables()), nil
}

// variables are the texts that the flow has put in the page or taken from it. Learning finds out which of them the page
// shows, and a later run goes by that, so that it does not matter how short its values are or what else they are like.
func (h *healer) variables() (all []locate.Variable) {
	add := func(template, value string, isInLocator bool) {
		text := strings.Join(strings.Fields(value), " ")
		isSecret := h.masker.Holds(text)
		isSure := isInLocator || isSecret || h.known != nil && slices.Contains(h.known.Variables, template)
		isTaken := slices.ContainsFunc(all, func(each locate.Variable) bool { return strings.EqualFold(each.Value, text) })
		if text != "" && !isTaken && (isSure || h.config.Healing.Learn && !locate.MayBeChance(text)) {
			all = append(all, locate.Variable{Template: template, Value: text, InLocator: isInLocator, IsSecret: isSecret})
		}
	}
	for _, template := range templatesIn(h.Written) {
		if value, err := h.scope.Clone().Expand(template); err == nil {
			add(template, vars.Text(value), true)
		}
	}
	values := h.scope.Visible(func(string) bool { return true })
	for _, name := range slices.Sorted(maps.Keys(values)) {
		template := "${" + name + "}"
		isUsed := h.saved[name] || slices.ContainsFunc(h.scope.Expanded, func(each vars.Expansion) bool { return each.Template == template })
		if text, isText := values[name].(string); isText && (isUsed || h.masker.Holds(text)) {
			add(template, text, false)
		}
	}
	for _, each := range h.scope.Expanded {
		add(each.Template, each.Text, false)
	}
	return all
}

// canBeWritten is false for a locator that has a secret, or a ${...} that would not give the same in this step's place.
func (h *healer) canBeWritten(node *yamlfile.Node, variables []locate.Variable) bool {
	return !h.masker.Holds(node.Line()) && !slices.ContainsFunc(templatesIn(node), func(template string) bool {
		value, err := h.scope.Clone().Expand(template)
		return err != nil || strings.Contains(template, "unique(") || !slices.ContainsFunc(variables, func(each locate.Variable) bool {
			return each.Template == template && each.Value == strings.Join(strings.Fields(vars.Text(value)), " ")
		})
	})
}

// templatesIn lists those of a locator's keys.
func templatesIn(node *yamlfile.Node) (templates []string) {
	onlyLocator(node).Rewritten(func(scalar *yamlfile.Node) *yamlfile.Node {
		templates = append(templates, vars.Templates(scalar.Text)...)
		return scalar
	})
	return templates
}

func (h *healer) confirm(ctx context.Context, stage driver.Stage) (bool, error) {
	page, err := h.look(ctx, stage)
	if err != nil {
		return false, err
	}
	// What a scene does not show, such as a <meta>, has no fingerprint.
	if h.config.Healing.Learn || len(page.Matches) != 1 {
		if h.guide.Pin = nil; h.config.Healing.Learn && len(page.Matches) == 1 {
			h.lesson = &lesson{book: h.book, site: h.site}
			h.lesson.entry, err = h.learn(ctx, stage, page, page.Matches[0], h.Locator)
		}
		return true, err
	}
	if !page.Confirm(h.Subject, &h.known.Fingerprint) {
		return false, nil
	}
	return true, h.hold(ctx, stage, page, page.Matches[0])
}

// hold has the step take a node for as long as that stays what it is.
func (h *healer) hold(ctx context.Context, stage driver.Stage, page *locate.Page, node int) error {
	token, pin, err := stage.Hold(ctx, node, driver.Pin{Blind: h.Purpose == locate.Read, RowHeight: page.RowHeight(node)})
	h.guide.Held, h.guide.Pin, h.guide.Refusal = token, &pin, nil
	return err
}

func (h *healer) learn(ctx context.Context, stage driver.Stage, page *locate.Page, node int, locator *driver.Locator) (*locate.Entry, error) {
	entry := &locate.Entry{}
	var pin *driver.Pin
	entry.Fingerprint, pin = page.Learn(locate.Subject{Locator: locator, Purpose: h.Purpose, InLoop: h.InLoop}, node)
	variables := h.variables()
	takes := func(each *driver.Locator) bool {
		return h.canBeWritten(locate.Written(each, page.Templated), variables)
	}
	suggestions, err := page.Suggest(ctx, stage, node, locate.Wish{Most: locate.LocatorsKept, Blind: h.IsBlind(), Takes: takes})
	entry.Locators = page.Listed(suggestions)
	if err == nil && pin != nil && goesByPosition(locator) {
		entry.Pin = new(driver.Pin)
		_, *entry.Pin, err = stage.Hold(ctx, node, *pin)
	}
	return entry, err
}

func (h *healer) replace(ctx context.Context, stage driver.Stage) (bool, error) {
	page, err := h.look(ctx, stage)
	if err != nil {
		return false, err
	}
	if len(page.Matches) == 1 && h.guide.Pin == nil {
		return true, h.hold(ctx, stage, page, page.Matches[0]) // It has come meanwhile, and a match by meaning stands.
	}
	if len(page.Matches) == 1 && h.config.Healing.Learn {
		return h.confirm(ctx, stage)
	}
	verdict := page.Heal(h.Subject, &h.known.Fingerprint)
	if h.guide.Waits = verdict.Chosen != nil && h.guide.MayCome && !verdict.IsBeyondDoubt && !verdict.IsMatch; h.guide.Waits {
		return false, nil
	}
	if verdict.Chosen == nil {
		h.guide.Refusal = &driver.Refusal{Reason: verdict.Refusal}
		for _, other := range verdict.Others {
			h.guide.Refusal.Candidates = append(h.guide.Refusal.Candidates, other.String())
		}
		return false, nil
	}
	if !verdict.IsMatch {
		if err := h.noteHeal(ctx, stage, page, verdict); err != nil {
			return false, err
		}
	}
	return true, h.hold(ctx, stage, page, verdict.Chosen.Node)
}

func (h *healer) noteHeal(ctx context.Context, stage driver.Stage, page *locate.Page, verdict locate.Verdict) error {
	rated := func(each locate.Rated) *result.Rated { return &result.Rated{Element: each.Element, Score: each.Score} }
	h.heal = &result.Heal{
		Locator: locatorIn(h.Written), Line: h.Written.Place.Line, Old: h.known.Looks.String(), New: *rated(*verdict.Chosen), Reasons: verdict.Reasons,
	}
	if len(verdict.Others) > 0 {
		h.heal.RunnerUp = rated(verdict.Others[0])
	}
	h.lesson = &lesson{book: h.book, site: h.site, healed: true}
	exact, edit, err := h.exactLocator(ctx, stage, page, verdict.Chosen.Node)
	if exact == nil || err != nil {
		return err
	}
	h.lesson.edit = edit
	edited := edit.With
	for _, entry := range h.Written.Entries {
		if !slices.Contains(edit.Keys, entry.Key.Text) {
			edited = edited.With(entry.Key.Text, entry.Value, "")
		}
	}
	if h.heal.Edit = locatorIn(edited); h.config.Healing.Apply {
		h.lesson.entry, err = h.learn(ctx, stage, page, verdict.Chosen.Node, exact)
	}
	return err
}

// exactLocator keeps a within that still holds, and every variable that the locator has. It is nil where none does.
func (h *healer) exactLocator(ctx context.Context, stage driver.Stage, page *locate.Page, node int) (*driver.Locator, *yamlfile.Edit, error) {
	edit := &yamlfile.Edit{Node: h.Written, Keys: locate.Keys}
	wish, replaced := locate.Wish{Most: 1, Blind: h.IsBlind()}, h.Written.WithEntries(nil)
	if within := h.Locator.Within; within != nil && (len(page.Scopes) > 0 && !goesByPosition(within) || within.FramePath() != nil) {
		wish.Within, edit.Keys = within, slices.DeleteFunc(slices.Clone(locate.Keys), func(key string) bool { return key == "within" })
	} else {
		wish.RowText = locate.RowText(h.Locator)
	}
	for _, key := range edit.Keys {
		if value := h.Written.Get(key); value != nil {
			replaced = replaced.With(key, value, "")
		}
	}
	if h.Written.Kind != yamlfile.Map {
		replaced = h.Written
	}
	written := func(locator *driver.Locator) *yamlfile.Node {
		own := *locator
		if wish.Within != nil {
			own.Within = nil
		}
		return locate.Written(&own, page.Templated)
	}
	variables := h.variables()
	wish.Takes = func(locator *driver.Locator) bool {
		node := written(locator)
		return h.canBeWritten(node, variables) && !slices.ContainsFunc(templatesIn(replaced), func(each string) bool { return !slices.Contains(templatesIn(node), each) })
	}
	suggestions, err := page.Suggest(ctx, stage, node, wish)
	if len(suggestions) == 0 {
		return nil, nil, err
	}
	edit.With = written(suggestions[0].Locator)
	return suggestions[0].Locator, edit, nil
}

// concludeHeals counts a heal only if the step has then passed.
func (r *running) concludeHeals() {
	r.record.Heals = nil
	for _, h := range r.healers {
		if r.record.Status == result.Failed {
			return
		}
		if h.heal != nil {
			r.record.Status, r.record.Heals = result.Healed, append(r.record.Heals, secret.Copy(&r.masker, *h.heal, longestText))
		}
		// A use that matched as it is written rules out an edit for another that did not.
		r.lessons = append(r.lessons, *cmp.Or(h.lesson, &lesson{book: h.book, site: h.site}))
	}
}

// judgeHeals gives a flow that has passed its verdict, and hands on what it has learned.
func (s *Session) judgeHeals(record *result.Flow) {
	if lessons := s.config.Healing.Lessons; lessons != nil {
		for i, each := range s.lessons {
			if each.entry != nil {
				s.lessons[i].entry = new(secret.Copy(&s.masker, *each.entry, longestText))
			}
		}
		lessons.add(s.lessons)
	}
	isHealed := func(step result.Step) bool { return step.Status == result.Healed }
	for _, run := range append(slices.Clip(s.setupRuns), *record) {
		at := slices.IndexFunc(run.Steps, isHealed)
		if at < 0 {
			continue
		}
		if record.Status = result.Healed; s.config.Healing.Strict && s.config.part != result.Setup {
			place := diag.Place{File: cmp.Or(run.Steps[at].File, run.File), Line: run.Steps[at].Line}
			record.Status, record.Error = result.Failed, diag.New(diag.Healed, "the flow passed only by healing").At(place).
				WithHint("write the edits with --apply-heals, or let heals pass with --allow-heals")
		}
	}
}
