package locate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

var dropsDown = setOf("caret down")

// addIcon takes the names of the pictures in a control, and their titles where it has none of its own.
func (p *Page) addIcon(at int, looks *Looks) {
	const mostNodes, mostWords = 12, 5
	var words []string
	for inner := at; inner < min(p.end[at], at+mostNodes); inner++ {
		node := &p.Nodes[inner]
		isPicture := node.Tag == "svg" || node.Tag == "img" || node.Tag == "i" && p.end[inner] == inner+1
		if node.Attributes == nil || inner > at && p.has(inner, driver.Pressable) && !isPicture {
			continue
		}
		for _, class := range p.classesOf(inner) {
			if isPicture || strings.Contains(class, "icon") || strings.HasPrefix(class, "fa-") {
				words = append(words, splitIdentifier(class)...)
			}
		}
		if isPicture {
			file := path.Base(cmp.Or(node.Attributes["href"], node.Attributes["src"], node.Attributes["data-icon"], node.Attributes["testid"]))
			words = append(words, splitIdentifier(stable(strings.TrimSuffix(file, path.Ext(file))))...)
			looks.Hint = cmp.Or(looks.Hint, node.Attributes["aria-label"], node.Attributes["alt"], node.Attributes["title"])
		}
		words = slices.DeleteFunc(words, func(word string) bool { return iconNoise[word] || len(word) < 2 })
		if shape := node.Attributes["shape"]; shape != "" && len(words) == 0 {
			words = append(words, "shape"+spell(tokens{tokenOf(shape)}))
		}
	}
	// Beside another picture, an arrow says only that something drops down.
	if rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return dropsDown[word] }); len(rest) > 0 && slices.Contains(words, "caret") {
		words = rest
	}
	looks.Icon = cmp.Or(p.impliedIcon(at, looks), joinDistinct(words, mostWords))
}

// impliedIcon is what a control's classes say that it shows: the cross that closes, however that is drawn, or a magnifier.
func (p *Page) impliedIcon(at int, looks *Looks) string {
	hasClass := func(at int, word string) bool {
		return slices.Contains(splitIdentifier(p.attribute(at, "class")), word)
	}
	if looks.Kind != Field {
		return map[bool]string{true: "close"}[looks.Caption == "" && looks.Kind != Text && hasClass(at, "close")]
	}
	const highest = 2
	above := p.ancestors(at)
	isSearch := looks.Type == "search" || slices.ContainsFunc(append(above[:min(len(above), highest)], at), func(outer int) bool {
		return p.Nodes[outer].Role == "search" || hasClass(outer, "search")
	})
	return map[bool]string{true: "search"}[isSearch && looks.Caption == ""]
}
