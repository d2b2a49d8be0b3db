// Package locate is pure logic over a scene, whichever platform it comes from: the locators that could name an element,
// its fingerprint, and which element of a changed page has that fingerprint.
package locate

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/vars"
)

// Page is a scene, with what has been worked out of it so far. One goroutine uses it.
type Page struct {
	*driver.Scene
	variables []Variable
	// met has the templates of those that a text has had.
	met map[string]bool
	// end is, for each node, the place after its last descendant.
	end []int
	// labels has the label of each field that has one.
	labels map[int]int

	runs    map[string][]string
	classes map[string][]string
	paths   []token
	casts   map[[2]bool]*cast
}

// Variable is a value that a flow has put in the page or in a locator. Its text stands for the variable, not for itself,
// so a fingerprint holds for any value and never has one.
type Variable struct {
	// Template is as it is written, as in ${item}.
	Template, Value     string
	InLocator, IsSecret bool
}

// MayBeChance is true for a value that any page may have in a caption: a small number, or the name of a deed.
func MayBeChance(value string) bool {
	const shortest = 3
	words := meaningOf(value)
	return len(value) < shortest || len(words) == 1 && (fillers[words[0]] || meanings[words[0]] != "")
}

func (v Variable) word() string {
	return string(variableMark) + strings.Join(split(v.Template), "")
}

// NewPage takes the scene over.
func NewPage(scene *driver.Scene, variables []Variable) *Page {
	// The longest first, as one may hold another.
	variables = slices.SortedFunc(slices.Values(variables), func(a, b Variable) int {
		return cmp.Or(len(b.Value)-len(a.Value), strings.Compare(a.Template, b.Template))
	})
	p := &Page{
		Scene: scene, variables: variables, met: map[string]bool{}, end: scene.Ends(), labels: map[int]int{},
		casts: map[[2]bool]*cast{}, runs: map[string][]string{}, classes: map[string][]string{}, paths: make([]token, len(scene.Nodes)),
	}
	for at, node := range slices.Backward(scene.Nodes) {
		if node.Control > 0 {
			p.labels[node.Control] = at
		}
	}
	for at, node := range scene.Nodes {
		if node.Parent >= 0 && node.Tag != "" {
			p.paths[at] = (p.paths[node.Parent]*31 + tokenOf(node.Tag)) & (1<<tokenBits - 1)
		}
	}
	return p
}

func (p *Page) attribute(at int, name string) string { return p.Nodes[at].Attributes[name] }

func (p *Page) has(at int, flag driver.Flags) bool { return p.Nodes[at].Flags&flag != 0 }

// encloses is true for the node itself too.
func (p *Page) encloses(outer, inner int) bool { return outer <= inner && inner < p.end[outer] }

// overlap is true for nodes that are one control to a person.
func (p *Page) overlap(a, b int) bool {
	return p.encloses(a, b) || p.encloses(b, a) || p.Nodes[a].Control == b || p.Nodes[b].Control == a
}

// ancestors go from the parent up, and leave out the root.
func (p *Page) ancestors(at int) (above []int) {
	for at = p.Nodes[at].Parent; at > 0; at = p.Nodes[at].Parent {
		above = append(above, at)
	}
	return above
}

// texts lists the first runs of text in a node, less those in another.
func (p *Page) texts(at, except, most int) (texts []string) {
	for i := at; i < p.end[at] && len(texts) < most; i++ {
		if i == except {
			i = p.end[i] - 1
		} else if p.Nodes[i].Tag == "" {
			texts = append(texts, p.Nodes[i].Text)
		}
	}
	return texts
}

const none = -1

const mostRunsOfAText = 6

// text is the start of all that a node says.
func (p *Page) text(at int) string { return strings.Join(p.texts(at, none, mostRunsOfAText), " ") }

// substitute puts something in place of each variable's value, where that stands as whole words.
func (p *Page) substitute(text string, with func(Variable) string) string {
	isInWord := func(character rune, _ int) bool { return unicode.IsLetter(character) || unicode.IsDigit(character) }
	for _, variable := range p.variables {
		lower, value := strings.ToLower(text), strings.ToLower(variable.Value)
		if len(lower) != len(text) {
			lower, value = text, variable.Value
		}
		for end := len(lower); ; {
			at := strings.LastIndex(lower[:end], value)
			if at < 0 {
				break
			}
			if after := at + len(value); !isInWord(utf8.DecodeLastRuneInString(lower[:at])) && !isInWord(utf8.DecodeRuneInString(lower[after:])) {
				text, p.met[variable.Template] = text[:at]+with(variable)+text[after:], true
			}
			end = at
		}
	}
	return text
}

// Templated writes a text as a flow would, with ${...} for what a variable has given.
func (p *Page) Templated(text string) string {
	return p.substitute(vars.Literal(text), func(variable Variable) string { return variable.Template })
}

// marked is Templated for comparing.
func (p *Page) marked(text string) string { return p.substitute(text, Variable.word) }

// words are those of a run of text, numbers included.
func (p *Page) words(text string) []string {
	words, known := p.runs[text]
	if !known {
		words = split(p.marked(text))
		p.runs[text] = words
	}
	return words
}

func (p *Page) classesOf(at int) []string {
	attribute := p.attribute(at, "class")
	classes, known := p.classes[attribute]
	if !known {
		classes = stableClasses(attribute)
		p.classes[attribute] = classes
	}
	return classes
}

// RowHeight is how many parents up a node's row is, where the markup says that it is in one, and otherwise 0.
func (p *Page) RowHeight(at int) int {
	return 1 + slices.IndexFunc(p.ancestors(at), func(outer int) bool { return p.Nodes[outer].Role == "row" || p.Nodes[outer].Role == "listitem" })
}
