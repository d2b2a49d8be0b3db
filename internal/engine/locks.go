package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/yamlfile"
)

// LockPath is that of a flow's lock: NAME.flow.lock beside NAME.flow.yaml.
func LockPath(file string) string {
	return filepath.Join(filepath.Dir(file), flow.Stem(file)+".flow.lock")
}

// book is one file's locators with what its lock knows of them.
type book struct {
	file *flow.Flow
	// sites are in the order of the file, and are listed when they are first needed.
	sites func() []site
	known map[locate.Key]*locate.Entry
}

// site is one locator of a file.
type site struct {
	node *yamlfile.Node
	key  locate.Key
	// of is as in an entry.
	of int
}

// entryFor is not sure where the file no longer has as many locators that are written the same. It then has an entry only
// if all of theirs are of elements that look the same.
func (b *book) entryFor(at int) (entry *locate.Entry, isSure bool) {
	own := b.sites()[at]
	if entry = b.known[own.key]; entry == nil || entry.Of == own.of {
		return entry, entry != nil
	}
	for key, other := range b.known {
		if key.Locator == own.key.Locator && !other.IsOfOneElementWith(entry.Fingerprint) {
			return nil, false
		}
	}
	return entry, false
}

// newBook reads the lock, if there is one.
func (c *Compiler) newBook(file *flow.Flow) (*book, error) {
	b := &book{file: file, sites: sync.OnceValue(func() []site { return c.sitesOf(file) }), known: map[locate.Key]*locate.Entry{}}
	if c.ReadLock == nil {
		return b, nil
	}
	path := LockPath(file.File)
	text, err := c.ReadLock(path)
	if errors.Is(err, fs.ErrNotExist) {
		return b, nil
	}
	var lock locate.Lock
	if err == nil {
		lock, err = locate.ParseLock(path, text)
	}
	for i := range lock.Targets {
		b.known[lock.Targets[i].Key] = &lock.Targets[i]
	}
	return b, err
}

func (c *Compiler) sitesOf(file *flow.Flow) (sites []site) {
	for _, step := range file.AllSteps() {
		_, targets, _ := c.Actions.Decode(step, nil) // A ${...} may not fit its key.
		for _, target := range targets {
			sites = append(sites, site{node: target.Written})
		}
	}
	slices.SortStableFunc(sites, func(a, b site) int {
		return cmp.Or(a.node.Place.Line-b.node.Place.Line, a.node.Place.Column-b.node.Place.Column)
	})
	seen := map[string]int{}
	for i := range sites {
		written := locatorIn(sites[i].node)
		seen[written]++
		sites[i].key = locate.Key{Locator: written, Occurrence: seen[written]}
	}
	for i := range sites {
		if count := seen[sites[i].key.Locator]; count > 1 {
			sites[i].of = count
		}
	}
	return sites
}

// onlyLocator leaves out a step's other keys, and has the locator's in one order.
func onlyLocator(node *yamlfile.Node) *yamlfile.Node {
	if node.Kind != yamlfile.Map {
		return node
	}
	own := node.WithEntries(nil)
	for _, key := range append(slices.Clip(locate.Keys), "frame") {
		if value := node.Get(key); value != nil {
			own = own.With(key, value, "")
		}
	}
	return own
}

func locatorIn(node *yamlfile.Node) string {
	if node.Kind != yamlfile.Map {
		return node.Line()
	}
	return "{" + onlyLocator(node).Line() + "}"
}

// lesson is what one run has found out about a locator.
type lesson struct {
	book *book
	site int
	// entry is nil unless it is to be kept.
	entry *locate.Entry
	// healed is true for a heal, whose entry holds only once its edit has been made. edit may be nil.
	healed bool
	edit   *yamlfile.Edit
}

// Lessons gathers what the flows that pass have learned and healed. The zero value is ready.
type Lessons struct {
	mu     sync.Mutex
	byBook map[*book]map[int]lesson
}

func (l *Lessons) add(all []lesson) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byBook == nil {
		l.byBook = map[*book]map[int]lesson{}
	}
	for _, each := range all {
		if l.byBook[each.book] == nil {
			l.byBook[each.book] = map[int]lesson{}
		}
		if before, known := l.byBook[each.book][each.site]; known {
			each = before.merge(each)
		}
		l.byBook[each.book][each.site] = each
	}
}

// merge makes no edit that holds for only some of a locator's uses.
func (l lesson) merge(other lesson) lesson {
	if l.edit == nil || other.edit == nil || l.edit.With.Line() != other.edit.With.Line() {
		l.edit = nil
	}
	if l.healed = l.healed || other.healed; l.entry != nil && other.entry != nil {
		l.entry = new(l.entry.Merge(*other.entry))
	}
	return l
}

// Revision is what to write for one flow's file.
type Revision struct {
	File string
	// Text is the file as it was read, to which Edits apply.
	Text  string
	Edits []yamlfile.Edit
	// Unsure are the places of locators that have healed, and that no one edit would make exact.
	Unsure []diag.Place

	book    *book
	lessons map[int]lesson
}

// Revisions lists the files that there are lessons for.
func (l *Lessons) Revisions() (all []Revision) {
	for each, lessons := range l.byBook {
		revision := Revision{File: each.file.File, Text: each.file.Text, book: each, lessons: lessons}
		for _, at := range slices.Sorted(maps.Keys(lessons)) {
			if edit := lessons[at].edit; edit != nil {
				revision.Edits = append(revision.Edits, *edit)
			} else if lessons[at].healed {
				revision.Unsure = append(revision.Unsure, each.sites()[at].node.Place)
			}
		}
		all = append(all, revision)
	}
	slices.SortFunc(all, func(a, b Revision) int { return strings.Compare(a.File, b.File) })
	return all
}

// Lock returns the text of the file's lock. edited is the file once the edits have been made, or "" if they have not.
func (r Revision) Lock(compiler *Compiler, edited string) (string, error) {
	sites, now := r.book.sites(), r.book.sites()
	if edited != "" {
		parsed, err := flow.Parse(r.File, edited, compiler.Actions.Vocabulary())
		if err != nil {
			return "", err
		}
		now = compiler.sitesOf(parsed)
	}
	var lock locate.Lock
	for i := range min(len(sites), len(now)) {
		entry, own := r.book.known[sites[i].key], r.lessons[i]
		isSure := entry != nil && entry.Of == sites[i].of
		if own.entry != nil && (!own.healed || own.edit != nil && edited != "") {
			entry, isSure = own.entry, true
		}
		lock.Targets = appendAt(lock.Targets, entry, now[i], isSure)
	}
	return lock.Text(), nil
}

// appendAt adds an entry, which may be nil, under its site's key. One that is not sure to be that site's stays so.
func appendAt(entries []locate.Entry, entry *locate.Entry, at site, isSure bool) []locate.Entry {
	if entry == nil {
		return entries
	}
	kept := *entry
	if kept.Key = at.key; isSure {
		kept.Of = at.of
	}
	return append(entries, kept)
}
