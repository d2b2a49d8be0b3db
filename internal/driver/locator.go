package driver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/diag"
)

// Locator picks elements. Every key that is given must hold.
type Locator struct {
	// Bare is a control's accessible name or, when no control has it, visible text.
	Bare        string     `json:"bare,omitempty"        file:"short,unnamed"`
	Role        Role       `json:"role,omitempty" doc:"The ARIA role."`
	Name        *TextMatch `json:"name,omitempty" doc:"The accessible name."`
	Label       *TextMatch `json:"label,omitempty" doc:"A field's label."`
	Placeholder *TextMatch `json:"placeholder,omitempty" doc:"A field's placeholder."`
	Text        *TextMatch `json:"text,omitempty" doc:"The innermost element with this text."`
	TestID      *TextMatch `json:"testid,omitempty" doc:"data-testid, or one of its like."`
	CSS         string     `json:"css,omitempty" doc:"A CSS selector."`
	XPath       string     `json:"xpath,omitempty" doc:"An XPath."`
	Within      *Locator   `json:"within,omitempty" doc:"Only inside what this matches."`
	Frame       []Locator  `json:"frame,omitempty" doc:"The frames to enter, from the top."`
	Nth         int        `json:"nth,omitzero"          min:"1" doc:"One of the matches, from 1."`
	// Ref is the element that a loop is at. It comes from the loop's variable, and is never written.
	Ref Ref `json:"ref,omitempty" file:"unnamed"`
	// Choice is an option of the custom dropdown that has just been opened.
	Choice string `json:"choice,omitempty" file:"unnamed"`
	// Guide is set by the engine.
	Guide *Guide `json:"guide,omitempty" file:"-"`
}

// Ref names an element that a Read has found. It is JSON, whose "from" is the locator that found it.
type Ref string

func (r Ref) origin() *Locator {
	var parts struct{ From Locator }
	_ = json.Unmarshal([]byte(r), &parts) // Only a driver makes one.
	return &parts.From
}

// Target gives the locator of an action that embeds one.
func (l *Locator) Target() *Locator { return l }

// IsZero reports whether no key at all is given.
func (l *Locator) IsZero() bool {
	return !l.picks() && l.Within == nil && l.Frame == nil && l.Nth == 0
}

func (l *Locator) picks() bool {
	return l.Bare != "" || l.Role != "" || l.Name != nil || l.Label != nil || l.Placeholder != nil || l.Text != nil ||
		l.TestID != nil || l.CSS != "" || l.XPath != "" || l.Ref != "" || l.Choice != ""
}

// Validate requires a key that picks elements.
func (l *Locator) Validate() error {
	if !l.picks() {
		return diag.New(diag.Invalid, "nothing says which element is meant").
			WithHint("add role, name, label, placeholder, text, testid, css or xpath")
	}
	if l.Frame != nil && l.Within != nil && l.Within.FramePath() != nil {
		return diag.New(diag.Invalid, "frame is given both beside and inside within").WithHint("give it once, beside within")
	}
	return nil
}

// FramePath returns the frames to enter, from the top, before looking for the element.
func (l *Locator) FramePath() []Locator {
	frames := l.Frame
	if l.Ref != "" {
		return l.Ref.origin().FramePath()
	}
	if frames == nil && l.Within != nil {
		return l.Within.FramePath()
	}
	var path []Locator
	for _, frame := range frames {
		path = append(append(path, frame.FramePath()...), frame)
	}
	return path
}

// String writes the locator as a flow would.
func (l *Locator) String() string {
	if l.Bare != "" {
		return strconv.Quote(l.Bare)
	}
	if l.Choice != "" {
		return "the option " + strconv.Quote(l.Choice)
	}
	if l.Ref != "" {
		return "the loop's element of " + l.Ref.origin().String()
	}
	var keys []string
	add := func(key string, given bool, value any) {
		if given {
			keys = append(keys, fmt.Sprintf("%s: %v", key, value))
		}
	}
	add("role", l.Role != "", l.Role)
	add("name", l.Name != nil, l.Name)
	add("label", l.Label != nil, l.Label)
	add("placeholder", l.Placeholder != nil, l.Placeholder)
	add("text", l.Text != nil, l.Text)
	add("testid", l.TestID != nil, l.TestID)
	add("css", l.CSS != "", strconv.Quote(l.CSS))
	add("xpath", l.XPath != "", strconv.Quote(l.XPath))
	add("within", l.Within != nil, l.Within)
	frames := make([]string, len(l.Frame))
	for i := range l.Frame {
		frames[i] = l.Frame[i].String()
	}
	add("frame", len(frames) == 1, strings.Join(frames, ""))
	add("frame", len(frames) > 1, "["+strings.Join(frames, ", ")+"]")
	add("nth", l.Nth != 0, l.Nth)
	return "{" + strings.Join(keys, ", ") + "}"
}

// Role is an ARIA role.
type Role string

var roles = strings.Fields(`alert alertdialog application article banner blockquote button caption cell checkbox code
	columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form
	generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu menubar
	menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio
	radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
	superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`)

var rolesOfTags = map[Role]string{
	"a": "link", "input": "textbox", "textarea": "textbox", "select": "combobox", "dropdown": "combobox", "image": "img",
	"li": "listitem", "tr": "row", "td": "cell", "h1": "heading", "h2": "heading", "h3": "heading", "nav": "navigation",
}

// Validate refuses a role that nothing can have, which would make every check of absence pass.
func (r Role) Validate() error {
	if slices.Contains(roles, string(r)) {
		return nil
	}
	mistake := diag.New(diag.Invalid, "%q is not an ARIA role", r)
	if role := rolesOfTags[r]; role != "" {
		return mistake.WithHint("did you mean %q?", role)
	}
	return mistake.WithHint("%s", diag.Suggest(string(r), roles))
}
