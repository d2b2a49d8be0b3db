package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// The overlay's modes, each named after the step that it adds.
const (
	assertMode     = "assert"
	extractMode    = "extract"
	checkpointMode = "checkpoint"
)

// check is what a person has pointed at, as it was then.
type check struct {
	target *target
	// key is checked, hasValue or hasText, or "" where the locator says it all.
	key   string
	value any
	// checkpoint is its name, if it is one.
	checkpoint string
}

type extraction struct {
	target   *target
	name     string
	isSecret bool
}

func (c *composer) pick(h driver.Happening, picked *driver.Picked, mode string) {
	// Below this, an element's own words are the better way to find it.
	const dependable = 60
	sight := h.Target
	card := cardNumberIn(*cmp.Or(picked.Value, &sight.Names.Text))
	c.give(cardName, card)
	named := c.name(sight, naming{purpose: locate.Read, whole: true, blind: true})
	isSecret := picked.Value != nil && secretNameOf(sight) != "" || card != ""
	if mode == extractMode {
		c.add(h, &extraction{named, variableFor(sight, named.locator), isSecret}).isOver = true
		return
	}
	own := &check{target: named}
	if named.stability < dependable {
		own.target = c.name(sight, naming{purpose: locate.Read, whole: picked.Value != nil})
	}
	switch locator := own.target.locator; {
	case isSecret:
	case picked.Checked != nil:
		own.key, own.value = "checked", *picked.Checked
	case picked.Value != nil:
		own.key, own.value = "hasValue", *picked.Value
	case sight.Names.Text != "" && locator.Text == nil && locator.Name == nil:
		own.key, own.value = "hasText", sight.Names.Text
	}
	if mode == checkpointMode {
		words := strings.Fields(cmp.Or(sight.Names.Name, sight.Names.Text, sight.Tag))
		own.checkpoint = strings.Join(words[:min(len(words), 6)], " ")
	}
	c.add(h, own).isOver = true
}

func (k *check) write(w *writer) {
	params := w.locator(k.target)
	if text, isText := k.value.(string); isText {
		params = with(params, k.key, w.value(text))
	} else if k.key != "" {
		params = with(params, k.key, yamlfile.NodeOf(k.value))
	}
	if k.checkpoint == "" {
		w.add("assert", params, k.target)
		return
	}
	all := list([]*yamlfile.Node{params}, func(each *yamlfile.Node) *yamlfile.Node { return each })
	w.add("checkpoint", mapping("name", word(w.secrets.masker.Text(k.checkpoint)), "assert", all), k.target)
}

// variableFor names one after what an element is called, not after what it says.
func variableFor(sight *driver.Sight, locator *driver.Locator) string {
	const mostWords = 3
	called := append(slices.Clone(sight.Names.Labels), sight.Attributes["name"])
	if locator.TestID != nil {
		called = append(called, *locator.TestID.Equals)
	}
	if at := strings.LastIndexAny(locator.CSS, "#."); at >= 0 && !strings.Contains(locator.CSS, ">") {
		called = append(called, locator.CSS[at:])
	}
	words := wordsOf(cmp.Or(append(called, string(locator.Role))...))
	words = words[:min(len(words), mostWords)]
	for at, each := range words {
		if first, size := utf8.DecodeRuneInString(each); at > 0 {
			words[at] = string(unicode.ToUpper(first)) + each[size:]
		}
	}
	name := strings.Join(words, "")
	if vars.NewNames(nil).Declare(name) != nil {
		return "text"
	}
	return name
}

func (e *extraction) write(w *writer) {
	taken := slices.Clone(w.saved)
	for _, name := range w.secrets.names {
		taken = append(taken, name)
	}
	w.saved = append(w.saved, w.freeName(e.name, taken))
	params := with(w.locator(e.target), "saveAs", word(w.saved[len(w.saved)-1]))
	if e.isSecret {
		params = with(params, "secret", yamlfile.NodeOf(true))
	}
	w.add("extract", params, e.target)
}
