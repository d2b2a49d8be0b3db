package driver

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/diag"
)

// Key is one character, or one of KeyNames.
type Key string

// Stroke is one key going down or up.
type Stroke struct {
	Key  Key
	Down bool
}

// KeyNames are the keys that are not characters. ControlOrMeta is Meta on macOS and Control elsewhere.
var KeyNames = strings.Fields(`Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowLeft ArrowRight
	ArrowUp ArrowDown Shift Control Alt Meta ControlOrMeta CapsLock ContextMenu F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`)

var keyAliases = map[string]Key{
	"space": " ", "plus": "+", "return": "Enter", "esc": "Escape", "del": "Delete", "ctrl": "Control", "option": "Alt",
	"cmd": "Meta", "command": "Meta", "mod": "ControlOrMeta",
	"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown",
}

// IsModifier reports whether the key changes what others do while it is held.
func (k Key) IsModifier() bool {
	return slices.Contains([]Key{"Shift", "Control", "Alt", "Meta", "ControlOrMeta"}, k)
}

// Chord is keys that are held together, written as in Control+A.
type Chord string

// Validate checks every key's name.
func (c Chord) Validate() error {
	_, err := c.Keys()
	return err
}

// Keys returns the keys in the order in which they go down.
func (c Chord) Keys() ([]Key, error) {
	names := strings.Split(string(c), "+")
	if before, plusKey := strings.CutSuffix("+"+string(c), "++"); plusKey {
		names = slices.Concat(strings.Split(before, "+")[1:], []string{"+"})
	}
	keys := make([]Key, len(names))
	for i, name := range names {
		key, err := parseKey(name)
		if err != nil {
			return nil, err
		}
		keys[i] = key
	}
	// People write Control+A for the key marked A, and do not mean Shift as well.
	if last := len(keys) - 1; last > 0 && len(keys[last]) == 1 {
		keys[last] = Key(unicode.ToLower(rune(keys[last][0])))
	}
	return keys, nil
}

func parseKey(name string) (Key, error) {
	if utf8.RuneCountInString(name) > 1 {
		name = strings.TrimSpace(name)
	}
	if utf8.RuneCountInString(name) == 1 {
		return Key(name), nil
	}
	if key, ok := keyAliases[strings.ToLower(name)]; ok {
		return key, nil
	}
	if at := slices.IndexFunc(KeyNames, func(known string) bool { return strings.EqualFold(known, name) }); at >= 0 {
		return Key(KeyNames[at]), nil
	}
	for _, prefix := range []string{"Key", "Digit"} {
		if character, found := strings.CutPrefix(name, prefix); found && len(character) == 1 {
			return Key(strings.ToLower(character)), nil
		}
	}
	mistake := diag.New(diag.Invalid, "there is no key %q", name)
	if closest := diag.Closest(name, append([]string{"Space"}, KeyNames...)); closest != "" {
		return "", mistake.WithHint("did you mean %q?", closest)
	}
	return "", mistake.WithHint("name a key, as in Enter or Control+A; text goes in a type step")
}
