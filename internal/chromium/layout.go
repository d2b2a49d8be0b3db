package chromium

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

// physicalKey is what a key event says of its key, on a US keyboard.
type physicalKey struct {
	name, code, text string
	virtual          int64
	needsShift       bool
}

var virtualCodes = map[driver.Key]int64{
	"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "CapsLock": 20, "Escape": 27,
	"PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
	"Insert": 45, "Delete": 46, "Meta": 91, "ContextMenu": 93,
}

// The keys that print, in the same order in all three lists.
const (
	unshifted = "abcdefghijklmnopqrstuvwxyz0123456789;=,-./`[\\]' "
	shifted   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ)!@#$%^&*(:+<_>?~{|}\" "
	letters   = 26
	digits    = 10
)

var punctuation = []physicalKey{
	{code: "Semicolon", virtual: 186},
	{code: "Equal", virtual: 187},
	{code: "Comma", virtual: 188},
	{code: "Minus", virtual: 189},
	{code: "Period", virtual: 190},
	{code: "Slash", virtual: 191},
	{code: "Backquote", virtual: 192},
	{code: "BracketLeft", virtual: 219},
	{code: "Backslash", virtual: 220},
	{code: "BracketRight", virtual: 221},
	{code: "Quote", virtual: 222},
	{code: "Space", virtual: 32},
}

func keyOf(key driver.Key, shiftHeld bool) physicalKey {
	name := string(key)
	if virtual, named := virtualCodes[key]; named {
		found := physicalKey{name: name, code: name, virtual: virtual}
		if key.IsModifier() {
			found.code += "Left"
		} else if key == "Enter" {
			found.text = "\r"
		}
		return found
	}
	if number, err := strconv.Atoi(name[1:]); err == nil && name[0] == 'F' {
		return physicalKey{name: name, code: name, virtual: int64(111 + number)}
	}
	at := strings.Index(unshifted, name)
	needsShift := at < 0
	if needsShift {
		at = strings.Index(shifted, name)
	}
	if at < 0 {
		// No key of this layout has the character, but one of another layout would.
		return physicalKey{name: name, text: name}
	}
	found := printingKey(at)
	if shiftHeld {
		name = shifted[at : at+1]
	}
	found.name, found.text, found.needsShift = name, name, needsShift
	return found
}

func printingKey(at int) physicalKey {
	switch {
	case at < letters:
		return physicalKey{code: "Key" + shifted[at:at+1], virtual: int64(shifted[at])}
	case at < letters+digits:
		return physicalKey{code: "Digit" + unshifted[at:at+1], virtual: int64(unshifted[at])}
	default:
		return punctuation[at-letters-digits]
	}
}
