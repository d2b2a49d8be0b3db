package record

import (
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
)

// keys are pressed one after another.
type keys struct {
	// target is nil where the focus is where the step before has left it.
	target *target
	chords []string
	// latest is what had the focus at the last of them.
	latest *driver.Sight
	// mattered is true once the page has done something about one, and movedFocus if it has done that about the last.
	mattered, movedFocus bool
}

// struck is a key in a field, which is part of the typing unless the page makes something else of it.
type struck struct {
	chord   string
	isStep  bool
	reacted bool
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	// editingKeys only change a field's text or move its caret, whichever modifiers are held.
	editingKeys = setOf("Backspace Delete ArrowLeft ArrowRight Home End Insert")
	// editingLetters do so with Control or Meta.
	editingLetters = setOf("A C V X Y Z")
	// browserChords work the browser itself, and what comes of them is recorded as that.
	browserChords = setOf(`F5 F11 F12 Control+F5 Alt+ArrowLeft Alt+ArrowRight Control+R Control+Shift+R Control+L Control+T Control+W Control+N
		Control+Tab Control+Shift+Tab Control+Shift+I Control+Shift+J Control+F Control+P Control+[ Control+] Alt+Tab`)
)

// portable writes macOS's Command so that the flow also runs elsewhere.
func portable(modifiers []string) []string {
	own := slices.Clone(modifiers)
	if at := slices.Index(own, "Meta"); at >= 0 && runtime.GOOS == "darwin" && !slices.Contains(own, "Control") {
		own[at] = "ControlOrMeta"
	}
	return own
}

func isCharacter(key *driver.Struck) bool {
	return utf8.RuneCountInString(key.Key) == 1 && !slices.ContainsFunc(key.Modifiers, func(each string) bool { return each != "Shift" })
}

// mayType is also true with Alt, which gives characters such as @ on a Mac.
func mayType(key *driver.Struck) bool {
	return utf8.RuneCountInString(key.Key) == 1 && !slices.Contains(key.Modifiers, "Control") && !slices.Contains(key.Modifiers, "Meta")
}

// chordOf is "" for a modifier alone, and for a key that a flow cannot name.
func chordOf(key *driver.Struck) string {
	name, modifiers := key.Key, portable(key.Modifiers)
	switch {
	case name == " ":
		name = "Space"
	case isCharacter(key):
		modifiers = nil
	case len(name) == 1:
		name = strings.ToUpper(name)
	}
	chord := strings.Join(append(modifiers, name), "+")
	if driver.Chord(chord).Validate() != nil || driver.Key(name).IsModifier() || name == "CapsLock" {
		return ""
	}
	return chord
}

func isTab(chord string) bool { return chord == "Tab" || chord == "Shift+Tab" }

// isPartOfTyping is true for a key whose effect the field's final value has.
func isPartOfTyping(key *driver.Struck, field *driver.Sight) bool {
	isShortcut := slices.Contains(key.Modifiers, "Control") || slices.Contains(key.Modifiers, "Meta")
	switch letter := strings.ToUpper(key.Key); {
	case mayType(key), isShortcut && letter == "V", key.Key == "Insert":
		return true
	case isEditor(field):
		return false
	case key.Key == "ArrowUp" || key.Key == "ArrowDown":
		return field.Tag == "textarea" || hasType(field, "number")
	case key.Key == "Enter":
		return field.Tag == "textarea" && !isShortcut
	default:
		return editingKeys[key.Key] || isShortcut && editingLetters[letter]
	}
}

func (c *composer) strike(h driver.Happening, key *driver.Struck) {
	chord := chordOf(key)
	if chord == "" {
		return
	}
	own := &struck{chord: chord}
	c.struck = own
	asStep := func() {
		own.isStep, c.requested = true, nil
		c.addKey(h, chord)
	}
	isTyping := c.typingIn(h.Target) != nil
	switch {
	case isWidget(h.Target) && !isTab(chord) && chord != "Enter":
	case h.Target.Tag == "select" && chord == "Enter":
		c.ifAnswered(asStep)
	// A box that only a script makes a field of.
	case !key.TakesText && isCharacter(key) && h.Target.Attributes["role"] == "textbox":
		c.typeUnseen(h, key.Key)
	case key.TakesText && (isPartOfTyping(key, h.Target) || isTyping && chord == "Backspace"):
		c.strikeInField(h, key, asStep)
	// A password that has missed its field must not be spelt out.
	case isCharacter(key) && chord != "Space" && !isReachable(h.Target) && hasPasswordField(h.Target.Scene):
		c.ifAnswered(asStep)
	case browserChords[strings.Replace(chord, "ControlOrMeta", "Control", 1)]:
		c.handled = func(answer driver.Handled) {
			if answer.Prevented {
				asStep()
			}
		}
	default:
		asStep()
	}
}

// ifAnswered calls do if the page does anything about the latest event.
func (c *composer) ifAnswered(do func()) {
	c.requested = do
	c.handled = func(answer driver.Handled) {
		if answer.Prevented || answer.Reacted {
			do()
		}
	}
}

func hasPasswordField(scene *driver.Scene) bool {
	return slices.ContainsFunc(scene.Nodes, func(node driver.SceneNode) bool { return node.Attributes["type"] == "password" })
}

func (c *composer) addKey(h driver.Happening, chord string) {
	field := h.Target
	canBeNamed := isReachable(field) && (field.Scene.Nodes[field.Node].Flags != 0 || field.Attributes["role"] == "" || field.Attributes["role"] == "slider")
	if canBeNamed && !isTab(chord) {
		c.dropTabs()
	}
	last, own, is := lastOf[*keys](c)
	follows := !canBeNamed || c.leavesFocusOn(field)
	if !is || !follows || last.tab != h.Tab || last.dialog != nil || last.hasChecks() {
		own = &keys{}
		if !follows {
			own.target = c.name(field, naming{purpose: locate.Press, whole: true, blind: isEditor(field)})
		}
		c.add(h, own)
	}
	own.chords, own.latest, own.movedFocus = append(own.chords, chord), field, isTab(chord)
	c.handled = func(answer driver.Handled) {
		own.mattered, own.movedFocus = own.mattered || answer.Prevented || answer.Reacted, own.movedFocus || answer.MovedFocus
	}
}

// leavesFocusOn is true if the last step, when it is run, does.
func (c *composer) leavesFocusOn(field *driver.Sight) bool {
	last := c.last()
	if last == nil {
		return false
	}
	switch before := last.deed.(type) {
	case *keys:
		return before.latest.Is(field) || before.movedFocus
	case *typing:
		return before.isIn(field) || before.movedFocus
	case *click:
		return before.target.is(field) && !before.onWidget
	default:
		return false
	}
}

// dropTabs takes out those that have only moved the focus, for a step that names its element.
func (c *composer) dropTabs() {
	for last, own, is := lastOf[*keys](c); is && !own.mattered && last.dialog == nil && !last.hasChecks(); {
		if is = isTab(own.chords[len(own.chords)-1]); is {
			is = c.dropKey(own)
		}
	}
}

// dropKey takes the last key out of the last step, and returns whether any is left.
func (c *composer) dropKey(own *keys) bool {
	if own.chords = own.chords[:len(own.chords)-1]; len(own.chords) == 0 {
		c.dropLast()
	}
	own.latest, own.movedFocus = nil, false
	return len(own.chords) > 0
}

func (k *keys) write(w *writer) { writeKeys(w, k.target, k.chords) }

func writeKeys(w *writer, at *target, chords []string) {
	params := list(chords, word)
	if len(chords) == 1 {
		params = params.Items[0]
	}
	if at != nil {
		params = with(w.locator(at), "keys", params)
	} else if len(chords) > 1 {
		params = mapping("keys", params)
	}
	w.add("key", params, at)
}
