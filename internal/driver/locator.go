package driver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dlclark/regexp2"

	"github.com/waymark/waymark/internal/diag"
)

// Locator picks elements. Every key that is given must hold.
type Locator struct {
	// Bare is a control's accessible name or, when no control has it, visible text.
	Bare        string     `json:"bare,omitempty"        file:"short,unnamed"`
	Role        Role       `json:"role,omitempty"`
	Name        *TextMatch `json:"name,omitempty"`
	Label       *TextMatch `json:"label,omitempty"`
	Placeholder *TextMatch `json:"placeholder,omitempty"`
	Text        *TextMatch `json:"text,omitempty"`
	TestID      *TextMatch `json:"testid,omitempty"`
	CSS         string     `json:"css,omitempty"`
	XPath       string     `json:"xpath,omitempty"`
	Within      *Locator   `json:"within,omitempty"`
	Frame       []Locator  `json:"frame,omitempty"`
	Nth         int        `json:"nth,omitzero"          min:"1"`
}

// IsZero reports whether no key at all is given.
func (l *Locator) IsZero() bool {
	return !l.picks() && l.Within == nil && l.Frame == nil && l.Nth == 0
}

func (l *Locator) picks() bool {
	return l.Bare != "" || l.Role != "" || l.Name != nil || l.Label != nil || l.Placeholder != nil || l.Text != nil ||
		l.TestID != nil || l.CSS != "" || l.XPath != ""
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

// TextMatch compares text whose white space is collapsed.
type TextMatch struct {
	Equals   *string `json:"equals,omitzero"    file:"short,unnamed"`
	Contains string  `json:"contains,omitempty"`
	Matches  Pattern `json:"matches,omitempty"`
}

// Exactly matches the whole text.
func Exactly(text string) *TextMatch { return &TextMatch{Equals: &text} }

// Validate requires exactly one way to match.
func (m *TextMatch) Validate() error {
	if m.Equals == nil && (m.Contains == "") == (m.Matches == "") {
		return diag.New(diag.Invalid, "a text match takes either contains or matches").
			WithHint("write the whole text, {contains: TEXT} or {matches: REGEX}")
	}
	return nil
}

func (m *TextMatch) String() string {
	switch {
	case m.Equals != nil:
		return strconv.Quote(*m.Equals)
	case m.Contains != "":
		return fmt.Sprintf("{contains: %q}", m.Contains)
	default:
		return fmt.Sprintf("{matches: '%s'}", m.Matches)
	}
}

// Pattern is a JavaScript regular expression.
type Pattern string

// Validate checks the syntax.
func (p Pattern) Validate() error {
	if _, err := regexp2.Compile(string(p), regexp2.ECMAScript|regexp2.Unicode); err != nil {
		return diag.New(diag.Invalid, "%v", err).WithHint(`put a \ before punctuation that stands for itself, in single quotes`)
	}
	return nil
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
