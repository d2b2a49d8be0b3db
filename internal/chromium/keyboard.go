package chromium

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/input"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

const (
	altBit = 1 << iota
	controlBit
	metaBit
	shiftBit
)

var modifierBit = map[driver.Key]int64{"Alt": altBit, "Control": controlBit, "Meta": metaBit, "Shift": shiftBit}

// macCommands are the editing shortcuts that macOS handles outside of the page, so that a key event has to name them.
var macCommands = map[string]string{
	"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "Z": "redo",
	"ArrowLeft": "moveToLeftEndOfLine", "ArrowRight": "moveToRightEndOfLine",
	"ArrowUp": "moveToBeginningOfDocument", "ArrowDown": "moveToEndOfDocument", "Backspace": "deleteToBeginningOfLine",
}

func press(key driver.Key) []driver.Stroke {
	return []driver.Stroke{{Key: key, Down: true}, {Key: key}}
}

func pressesOf(text string) [][]driver.Stroke {
	var presses [][]driver.Stroke
	for _, character := range strings.ReplaceAll(text, "\r\n", "\n") {
		switch character {
		case '\n', '\r':
			presses = append(presses, press("Enter"))
		case '\t':
			presses = append(presses, press("Tab"))
		default:
			presses = append(presses, press(driver.Key(character)))
		}
	}
	return presses
}

func (t *tab) modifierBits() int64 {
	var bits int64
	for _, key := range t.held {
		bits |= modifierBit[key]
	}
	return bits
}

// strike sends the strokes together and waits until the page has handled them.
func (c caller) strike(ctx context.Context, strokes []driver.Stroke) error {
	var replies []inputReply
	for _, stroke := range strokes {
		if stroke.Key == "ControlOrMeta" {
			stroke.Key = "Control"
			if runtime.GOOS == "darwin" {
				stroke.Key = "Meta"
			}
		}
		c.held = slices.DeleteFunc(c.held, func(key driver.Key) bool { return key == stroke.Key })
		if stroke.Down {
			c.held = append(c.held, stroke.Key)
		}
		replies = append(replies, cdp.Send(c.session, input.DispatchKeyEvent, keyEvent(stroke, c.modifierBits(), runtime.GOOS)))
	}
	return c.acknowledged(ctx, replies)
}

func keyEvent(stroke driver.Stroke, modifiers int64, system string) input.DispatchKeyEventParams {
	key := keyOf(stroke.Key, modifiers&shiftBit != 0)
	if key.needsShift {
		modifiers |= shiftBit
	}
	event := input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyUp, Modifiers: modifiers, Key: key.name, Code: key.code, WindowsVirtualKeyCode: key.virtual,
	}
	if stroke.Key.IsModifier() {
		event.Location = 1 // The left one.
	}
	if !stroke.Down {
		return event
	}
	event.Type = input.DispatchKeyEventTypeRawKeyDown
	if key.text != "" && modifiers&^shiftBit == 0 {
		event.Type, event.Text, event.UnmodifiedText = input.DispatchKeyEventTypeKeyDown, key.text, key.text
	}
	if command := macCommands[key.name]; system == "darwin" && modifiers&^shiftBit == metaBit && command != "" {
		event.Commands = []string{command}
	}
	return event
}

func (c caller) insertText(ctx context.Context, text string) error {
	return c.acknowledged(ctx, []inputReply{cdp.Send(c.session, input.InsertText, input.InsertTextParams{Text: text})})
}
