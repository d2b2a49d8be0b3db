package record

import (
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
)

// typing is all that a person has put in a field at one go. It is written as one fill, unless that would not do the same.
type typing struct {
	// target is nil for a field that cannot be reached, where the keys go to what has the focus.
	target *target
	// field is the one that has had the latest key. A page may pass the focus along, as the boxes of a code do.
	field    *driver.Sight
	isEditor bool
	// secretName is "" unless the field asks for a secret.
	secretName string

	// isOpen is true while more may come.
	isOpen bool
	// A person who comes back to a field has still filled it once. With isNeeded, a step between may depend on its having text.
	replaces, replacedBy *typing
	isNeeded             bool

	// before and caret are as the typing began, and value is the latest before the page has had its say.
	before, caret, value string
	strokes              []stroke
	// hasGaps is true when the strokes alone would not give the value.
	hasGaps bool
	// byKeys is true once the page has reacted to a key itself, or has changed what was typed.
	byKeys bool
	// isPending is true for an edit whose value has not come, as when the page makes the change itself.
	isPending           bool
	hasKeys, isComposed bool
	movedFocus          bool
	// asks counts the edits that a request has followed, and requests is the step's count at the latest.
	edits, asks, requests int
}

// stroke is a text or a key.
type stroke struct{ text, chord string }

// isIn is also true for the copy that a page draws in the field's place.
func (t *typing) isIn(field *driver.Sight) bool {
	return t.field.Is(field) || t.field.Path[len(t.field.Path)-1] == field.Path[len(field.Path)-1] && t.field.Tag == field.Tag &&
		len(field.Names.Steps) > 0 && slices.Equal(t.field.Names.Steps, field.Names.Steps) && t.field.Names.Name == field.Names.Name
}

// strikeInField leaves a key to the edit that it brings about, unless the page has a use of its own for it.
func (c *composer) strikeInField(h driver.Happening, key *driver.Struck, asStep func()) {
	own := c.struck
	isText := mayType(key) || key.Key == "Enter" || strings.EqualFold(key.Key, "v") || key.Key == "Insert"
	typed := c.typingIn(h.Target)
	if typed != nil && !isText {
		typed.strokes = append(typed.strokes, stroke{chord: own.chord})
	}
	c.handled = func(answer driver.Handled) {
		own.reacted = own.reacted || answer.Reacted
		switch {
		case answer.Prevented && isCharacter(key):
			c.typeUnseen(h, key.Key)
			c.handled(answer)
		case typed != nil && !isText:
			typed.byKeys = typed.byKeys || answer.Prevented || answer.Reacted
		case answer.Prevented || answer.Reacted && !answer.Edits && !isText:
			asStep()
		}
	}
}

// typingIn returns the typing that is going on in a field, or nil.
func (c *composer) typingIn(field *driver.Sight) *typing {
	if _, own, is := lastOf[*typing](c); is && own.isOpen && own.isIn(field) {
		return own
	}
	return nil
}

// typeUnseen adds a character that the page has taken from its key, with no edit by the browser.
func (c *composer) typeUnseen(h driver.Happening, character string) {
	edit := &driver.Editing{Caret: "end", IsInsertion: true, Text: character, ByKey: true}
	if typed := c.typingIn(h.Target); typed != nil {
		edit.Before = typed.value
	}
	c.edit(h, edit)
}

func (c *composer) edit(h driver.Happening, edit *driver.Editing) {
	key, field := c.struck, h.Target
	if !edit.ByKey {
		key = nil
	}
	if key != nil && key.isStep && !edit.IsInsertion {
		return
	}
	last, own, is := lastOf[*typing](c)
	is = is && own.isOpen
	switch isCleared := is && edit.Before == "" && own.value != "" && !own.isPending; {
	case is && !own.isIn(field) && own.movedFocus && len(own.value) <= 1:
		own.field, own.byKeys, own.hasKeys = withoutScene(field), true, true
	case !is || !own.isIn(field) || isCleared && own.target != nil:
		if own = c.beginTyping(h, edit); key != nil && !edit.IsInsertion {
			own.strokes = []stroke{{chord: key.chord}}
		}
		last = c.last()
	case edit.Caret == "all" && edit.IsInsertion && edit.Erases == 0:
		own.caret, own.strokes, own.hasGaps = "all", nil, false
	case edit.Before != own.value && edit.Before != "" && !own.isEditor:
		own.byKeys = true
	}
	if own.edits++; last.requests > own.requests && own.edits > 1 {
		own.asks++
	}
	if edit.IsMasked && own.secretName == "" {
		own.secretName = "password"
	}
	own.requests, own.isPending, own.movedFocus = last.requests, true, false
	own.hasKeys, own.isComposed = own.hasKeys || key != nil, own.isComposed || edit.Erases > 0
	own.hasGaps, own.byKeys = own.hasGaps || key == nil && !edit.IsInsertion, own.byKeys || key != nil && key.reacted
	if edit.IsInsertion {
		own.insert(edit.Text, edit.Erases)
	}
	last.begin(c.tab(h.Tab))
	c.debounce.editedAt = h.At
	c.handled = func(answer driver.Handled) {
		if delay := time.Duration(answer.TimerMs) * time.Millisecond; delay > promptly {
			c.debounce.delay = max(c.debounce.delay, delay)
		}
		own.byKeys, own.movedFocus = own.byKeys || answer.Reacted || answer.Prevented, own.movedFocus || answer.MovedFocus
	}
}

func (c *composer) beginTyping(h driver.Happening, edit *driver.Editing) *typing {
	field := h.Target
	own := &typing{field: withoutScene(field), isEditor: isEditor(field), secretName: secretNameOf(field), before: edit.Before, caret: edit.Caret, value: edit.Before, isOpen: true}
	c.withSecrets = append(c.withSecrets, own)
	if isReachable(field) {
		own.target = c.name(field, naming{purpose: locate.Fill, whole: true, blind: own.isEditor})
	}
	// Where there is text already, it is the click that has put an editor's caret in its place.
	if own.target == nil || own.isEditor && strings.TrimSpace(edit.Before) != "" && edit.Caret != "all" {
		c.add(h, own)
		return own
	}
	if _, before, is := lastOf[*keys](c); is && edit.Caret == "all" && strings.HasSuffix(before.chords[len(before.chords)-1], "+A") && before.latest.Is(field) && !before.mattered {
		c.dropKey(before)
	}
	c.addInField(h, own)
	c.noteCorrection(own, field)
	return own
}

// noteCorrection finds the typing that a person has come back to before the page has made any use of it.
func (c *composer) noteCorrection(own *typing, field *driver.Sight) {
	hasClick := false
	for _, each := range slices.Backward(c.steps[:len(c.steps)-1]) {
		if each.requests > 0 || each.dialog != nil || each.hasChecks() {
			return
		}
		switch before := each.deed.(type) {
		case *typing:
			if before.isIn(field) && before.value == own.before {
				own.replaces, before.replacedBy, before.isNeeded = before, own, hasClick
			}
			if before.isIn(field) {
				return
			}
		case *click:
			if hasClick = true; field.Attributes["revealed"] == "" {
				return
			}
		default:
			return
		}
	}
}

func (c *composer) edited(edited *driver.Edited) {
	if _, own, is := lastOf[*typing](c); is && own.isPending {
		own.value, own.isPending = edited.Value, false
	}
}

func (t *typing) insert(text string, erases int) {
	if len(t.strokes) == 0 || t.strokes[len(t.strokes)-1].chord != "" {
		t.strokes = append(t.strokes, stroke{})
	}
	last := &t.strokes[len(t.strokes)-1]
	kept := []rune(last.text)
	last.text = string(kept[:max(len(kept)-erases, 0)]) + text
}

// typed is what the strokes come to in an empty field. isPlain is false if it takes more than erasing to know.
func (t *typing) typed() (text string, isPlain bool) {
	var all []rune
	isPlain = !t.hasGaps
	for _, each := range t.strokes {
		if all = append(all, []rune(each.text)...); each.chord == "Backspace" && len(all) > 0 {
			all = all[:len(all)-1]
		} else if each.chord != "" {
			isPlain = false
		}
	}
	return string(all), isPlain
}

func (t *typing) replacesAll() bool { return strings.TrimSpace(t.before) == "" || t.caret == "all" }

func (t *typing) needsKeys() bool {
	reacts := t.hasKeys && !t.isComposed && (t.byKeys || 2*t.asks >= t.edits && t.asks > 0)
	if !t.isEditor {
		return reacts || t.isPending || t.target == nil
	}
	typed, isPlain := t.typed()
	return reacts || t.isPending || t.target == nil || !t.replacesAll() || !isPlain || strings.Contains(t.value, "\n") && !strings.Contains(typed, "\n")
}

// entered is the one text that stands for the typing.
func (t *typing) entered() string {
	if typed, isPlain := t.typed(); t.needsKeys() && (isPlain && t.replacesAll() || t.isPending || t.isEditor) {
		return typed
	}
	return t.value
}

func (t *typing) secret() (name, value string) {
	switch value = t.entered(); {
	case t.secretName != "":
		return t.secretName, value
	case cardNumberIn(value) != "":
		return cardName, cardNumberIn(value)
	case t.isOpen && startOfACard.MatchString(value):
		return cardName, value
	default:
		return "", ""
	}
}

// final is the typing that has given the field its value.
func (t *typing) final() *typing {
	if t.replacedBy == nil || t.replacedBy.needsKeys() || t.needsKeys() {
		return t
	}
	return t.replacedBy.final()
}

func (t *typing) isSilent() bool { return t.final() != t && !t.isNeeded }

func (t *typing) write(w *writer) {
	if final := t.final(); !t.needsKeys() {
		w.add("fill", with(w.locator(t.target), "value", w.valueOf(final, final.value)), t.target)
		return
	}
	strokes := t.strokes
	startsOver := t.caret == "all" && t.before != ""
	// Key by key, a secret would be spelt out, and an editor needs no slips of the finger.
	_, isPlain := t.typed()
	if name, _ := t.secret(); t.isEditor && isPlain || name != "" || w.secrets.masker.Holds(t.entered()) || t.hasGaps || t.caret == "elsewhere" && !t.isEditor {
		strokes, startsOver = []stroke{{text: t.entered()}}, startsOver || t.before != "" && !t.isEditor && !t.isPending
	}
	at := t.target
	if startsOver && at != nil {
		w.add("fill", with(w.locator(at), "value", word("")), at)
	}
	for len(strokes) > 0 {
		count := slices.IndexFunc(append(slices.Clip(strokes), stroke{}), func(each stroke) bool { return each.chord == "" })
		var chords []string
		for _, each := range strokes[:count] {
			chords = append(chords, each.chord)
		}
		switch {
		case count > 0:
			writeKeys(w, at, chords)
		case at != nil:
			w.add("type", with(w.locator(at), "value", w.valueOf(t, strokes[0].text)), at)
		default:
			w.add("type", w.valueOf(t, strokes[0].text))
		}
		strokes, at = strokes[max(count, 1):], nil
	}
}
