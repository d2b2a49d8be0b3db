package locate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

// Kind is what an element is to a person, whatever it is made of.
type Kind string

// The kinds.
const (
	Button   Kind = "button"
	Link     Kind = "link"
	Field    Kind = "field"
	Dropdown Kind = "dropdown"
	Toggle   Kind = "toggle"
	File     Kind = "file"
	Frame    Kind = "frame"
	// Area takes a click without being a control, and Text takes none.
	Area Kind = "area"
	Text Kind = "text"
)

// Looks are what an element shows of itself. A variable's value stands in them as ${...}.
type Looks struct {
	Kind Kind   `json:"kind"`
	Tag  string `json:"tag"`
	Type string `json:"type,omitempty"`
	// Caption is its text or its label, and Hint is its aria-label, title or alt.
	Caption     string `json:"caption,omitempty"`
	Hint        string `json:"hint,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`
	Icon        string `json:"icon,omitempty"`
	TestID      string `json:"testid,omitempty"`
	ID          string `json:"id,omitempty"`
	Name        string `json:"name,omitempty"`
	// Target is where a link leads.
	Target string `json:"target,omitempty"`
	// Marks are the words of its classes and its data attributes.
	Marks string `json:"marks,omitempty"`
}

// String names it for a person.
func (l Looks) String() string {
	noun := string(l.Kind)
	if l.Kind == Text || l.Kind == Area {
		noun = "<" + l.Tag + ">"
	}
	if words := l.words(); words != "" {
		return noun + ` "` + words + `"`
	}
	for _, mark := range [][2]string{{"icon", l.Icon}, {"test id", l.TestID}, {"id", l.ID}, {"name", l.Name}, {"classes", l.Marks}} {
		if mark[1] != "" {
			return noun + " with the " + mark[0] + " " + mark[1]
		}
	}
	return noun
}

var kindsOfRoles = map[string]Kind{
	"button": Button, "tab": Button, "menuitem": Button, "option": Button, "treeitem": Button, "link": Link,
	"textbox": Field, "searchbox": Field, "spinbutton": Field, "slider": Field, "combobox": Dropdown, "listbox": Dropdown,
	"checkbox": Toggle, "radio": Toggle, "switch": Toggle, "menuitemcheckbox": Toggle, "menuitemradio": Toggle,
}

func (p *Page) kindOf(at int) Kind {
	node := &p.Nodes[at]
	switch kind := kindsOfRoles[node.Role]; {
	case node.Tag == "iframe":
		return Frame
	case node.Tag == "input" && node.Attributes["type"] == "file":
		return File
	case node.Tag == "input" && (kind == "" || kind == Dropdown), p.has(at, driver.Editable):
		return Field
	case kind != "":
		return kind
	case node.Tag == "a":
		return Link
	case p.has(at, driver.Pressable):
		return Area
	default:
		return Text
	}
}

func (k Kind) isInput() bool { return k == Field || k == Dropdown || k == Toggle || k == File }

// face returns the field that a label or a styled wrapper stands for, or else the node itself.
func (p *Page) face(at int) int {
	const mostNodes = 6
	if control := p.Nodes[at].Control; control > 0 {
		return control
	}
	if p.end[at]-at > mostNodes || p.kindOf(at) != Area && p.kindOf(at) != Text || p.text(at) != "" {
		return at
	}
	for inner := at + 1; inner < p.end[at]; inner++ {
		if p.kindOf(inner) == Toggle {
			return inner
		}
	}
	return at
}

// unit returns the outermost of the nodes that are one control with this one: its field, or what has it for all its content.
func (p *Page) unit(at int) int {
	const highest = 3
	at = p.face(at)
	for outer, height := p.Nodes[at].Parent, 0; outer > 0 && height < highest; outer, height = p.Nodes[outer].Parent, height+1 {
		if p.end[outer]-outer > p.end[at]-at+2*highest || p.hasMoreThan(outer, at) {
			break
		}
		if p.has(outer, driver.Pressable) && !p.kindOf(at).isInput() {
			at = outer
		}
	}
	return at
}

// hasMoreThan is true where a node has a text or a control beside an inner one.
func (p *Page) hasMoreThan(outer, inner int) bool {
	for at := outer + 1; at < p.end[outer]; at++ {
		if !p.encloses(inner, at) && !p.encloses(at, inner) && (p.Nodes[at].Tag == "" || p.has(at, driver.Pressable)) {
			return true
		}
	}
	return false
}

// isMereGroup is true for what looks pressable, and has nothing but several controls in it.
func (p *Page) isMereGroup(outer int) bool {
	controls := 0
	for at := outer + 1; at < p.end[outer]; at++ {
		if p.Nodes[at].Tag == "" {
			return false
		}
		if p.has(at, driver.Pressable) {
			controls, at = controls+1, p.end[at]-1
		}
	}
	return controls > 1
}

// control returns what takes a click on a node.
func (p *Page) control(at int) int {
	const highest = 4
	for outer, height := at, 0; outer > 0 && height < highest; outer, height = p.Nodes[outer].Parent, height+1 {
		if kind := p.kindOf(outer); kind != Text && (kind != Area || outer == at) || p.Nodes[outer].Control > 0 {
			return outer
		}
	}
	return at
}

// looksOf with blind leaves out an element's own text, and whatever else may only repeat that.
func (p *Page) looksOf(at int, blind bool) Looks {
	own := p.face(at)
	node := &p.Nodes[own]
	attributes := node.Attributes
	looks := Looks{
		Kind: p.kindOf(own), Tag: p.Nodes[at].Tag, Type: attributes["type"], Placeholder: attributes["placeholder"],
		Caption: cmp.Or(attributes["label"], p.captionOf(at)), Hint: cmp.Or(attributes["aria-label"], attributes["title"], attributes["alt"]),
		TestID: stable(attributes["testid"]), ID: stable(attributes["id"]), Name: stable(attributes["name"]),
	}
	if node.Tag == "a" || node.Tag == "iframe" {
		looks.Target = targetOf(cmp.Or(attributes["href"], attributes["src"]))
	}
	if looks.Kind == Toggle && attributes["value"] != "on" && attributes["value"] != "" {
		looks.Name += "=" + attributes["value"]
	}
	if title := attributes["title"]; title != "" && title != looks.Hint && looks.Caption == "" {
		looks.Caption = title
	}
	p.addIcon(at, &looks)
	// A widget's name is often on a control around the one that is pressed.
	for outer, height := node.Parent, 0; outer > 0 && height < 2 && looks.Caption+looks.Hint == ""; outer, height = p.Nodes[outer].Parent, height+1 {
		if p.kindOf(outer) == Button || p.kindOf(outer) == Link {
			looks.Hint = cmp.Or(p.attribute(outer, "aria-label"), p.attribute(outer, "title"))
		}
	}
	looks.Marks = p.marksOf(at, own)
	if looks.Icon != "" && isCount.MatchString(looks.Caption) {
		looks.Caption = ""
	}
	looks.Caption, looks.Hint = withoutShortcut(looks.Caption, shortcut), withoutShortcut(withoutShortcut(looks.Hint, shortcut), keyAlone)
	if looks.Hint == looks.Caption {
		looks.Hint = ""
	}
	if blind && !looks.Kind.isInput() {
		looks.Caption, looks.Hint, looks.Target, looks.Icon = "", "", "", ""
	}
	for _, text := range []*string{&looks.Caption, &looks.Hint, &looks.Placeholder, &looks.TestID, &looks.ID, &looks.Name, &looks.Target} {
		// What is typed into a field is its label only by chance.
		if looks.Kind != Field || !slices.ContainsFunc(p.variables, func(v Variable) bool { return !v.InLocator && !v.IsSecret && strings.EqualFold(v.Value, *text) }) {
			*text = p.Templated(*text)
		}
		*text = shortened(*text)
	}
	return looks
}

// targetOf leaves out what differs from one server or one visit to the next.
func targetOf(address string) string {
	if strings.HasPrefix(address, "javascript:") || strings.HasPrefix(address, "blob:") || strings.HasPrefix(address, "data:") {
		return ""
	}
	if _, rest, hasHost := strings.Cut(address, "//"); hasHost {
		host, inside, _ := strings.Cut(rest, "/")
		if address = host + "/" + inside; strings.Contains(host, ":") {
			address = inside
		}
	}
	start, query, _ := strings.Cut(address, "?")
	if query != "" && !isGenerated(query) {
		start += "?" + spell(whole(query)) // It may have someone's data.
	}
	return strings.Trim(start, "./#!")
}

func (p *Page) marksOf(nodes ...int) string {
	const mostWords = 8
	var words []string
	for _, at := range slices.Compact(nodes) {
		for _, class := range p.classesOf(at) {
			words = append(words, splitIdentifier(class)...)
		}
		first := len(words)
		for name, value := range p.Nodes[at].Attributes {
			// Others hold an element's data, or its state.
			if strings.HasPrefix(name, "data-") && roleAttributes[name[strings.LastIndexByte(name, '-')+1:]] || name == "aria-controls" {
				words = append(words, splitIdentifier(stable(value))...)
			}
		}
		slices.Sort(words[first:])
	}
	return joinDistinct(slices.DeleteFunc(words, func(word string) bool { return len(word) < 2 }), mostWords)
}

var roleAttributes = setOf("toggle widget action target role dismiss command cmd control component tab field slot")

func joinDistinct(words []string, most int) string {
	var distinct []string
	for _, word := range words {
		if !slices.Contains(distinct, word) && len(distinct) < most {
			distinct = append(distinct, word)
		}
	}
	return strings.Join(distinct, " ")
}
