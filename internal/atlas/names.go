package atlas

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// deriveNames leaves a name to the plainest of the states that share it, and says of the others how they differ.
func (m *Map) deriveNames(w ways, edited map[string]string) {
	tree := w.Shortest(0)
	order := make([]int, len(m.States))
	for node := range order {
		order[node] = node
	}
	// The order of finding varies from run to run, so it plays no part. A depth of -1 comes last.
	slices.SortFunc(order, func(a, b int) int {
		one, other := m.States[a], m.States[b]
		return cmp.Or(cmp.Compare(uint(tree.Depth[a]), uint(tree.Depth[b])), cmp.Compare(len(one.Route), len(other.Route)), cmp.Compare(one.ID, other.ID))
	})
	holders := map[string]*State{}
	for _, state := range m.States {
		state.FoundName = cmp.Or(state.FoundName, state.Name, state.Route, state.ID)
		if name := edited[state.ID]; name != "" {
			holders[strings.ToLower(name)] = state
		}
	}
	var namesakes []*State
	for _, node := range order {
		state := m.States[node]
		if name := strings.ToLower(state.FoundName); holders[name] == nil {
			holders[name] = state
		} else if edited[state.ID] == "" {
			namesakes = append(namesakes, state)
		}
	}
	numbers := map[string]int{}
	// firstAt has the first state of a name at each route, which later ones there are told apart from.
	firstAt := map[[2]string]*State{}
	for _, state := range namesakes {
		base := state.FoundName
		holder, place := holders[strings.ToLower(base)], [2]string{base, state.Route}
		var qualifiers []string
		switch first := firstAt[place]; {
		case Slug(state.Route) == "" && state.Route != "/" && state.Addressable:
			// A route that is all data says less than an example of it.
			qualifiers = []string{state.URL}
		case holder.Route == state.Route:
			qualifiers = differences(state, holder)
		case first == nil:
			firstAt[place], qualifiers = state, []string{state.Route}
		default:
			for _, each := range differences(state, first) {
				qualifiers = append(qualifiers, state.Route+", "+each)
			}
		}
		for holders[strings.ToLower(state.FoundName)] != nil {
			if len(qualifiers) > 0 {
				state.FoundName, qualifiers = fmt.Sprintf("%s (%s)", base, qualifiers[0]), qualifiers[1:]
			} else {
				numbers[base]++
				state.FoundName = fmt.Sprintf("%s (%d)", base, numbers[base]+1)
			}
		}
		holders[strings.ToLower(state.FoundName)] = state
	}
	for _, state := range m.States {
		state.Name = cmp.Or(edited[state.ID], state.FoundName)
	}
}

// differences words what sets a state apart from another, the most telling first.
func differences(state, other *State) (words []string) {
	added, lost := without(state.Structure, other.Structure), without(other.Structure, state.Structure)
	for _, kind := range []string{"error", "empty", "dialog", "selected", "heading"} {
		for _, part := range added {
			if first, rest, _ := strings.Cut(part, " "); first == kind {
				words = append(words, cmp.Or(rest, first))
			}
		}
	}
	if slices.Contains(lost, "rows") {
		words = append(words, "empty")
	}
	if slices.Contains(lost, "empty") {
		words = append(words, "filled")
	}
	for _, part := range added {
		words = append(words, "with "+nounLast(part))
	}
	for _, part := range lost {
		words = append(words, "no "+nounLast(part))
	}
	return words
}

// nounLast turns "button save" into "save button".
func nounLast(part string) string {
	kind, caption, _ := strings.Cut(part, " ")
	return strings.TrimSpace(caption + " " + kind)
}

func without(list, others []string) []string {
	return slices.DeleteFunc(append([]string{}, list...), func(each string) bool { return slices.Contains(others, each) })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(each rune) bool { return !unicode.IsLetter(each) && !unicode.IsNumber(each) })
}

// Slug is a text as part of an id or of a file's name. It may be empty.
func Slug(text string) string {
	const longest = 48
	letters := []rune(strings.Join(wordsOf(text), "-"))
	return strings.TrimSuffix(string(letters[:min(len(letters), longest)]), "-")
}

func capitalised(text string) string {
	letters := []rune(text)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// listed names the first few and counts the rest.
func listed(names []string, most int) string {
	switch last := len(names) - 1; {
	case last < 1:
		return strings.Join(names, "")
	case last >= most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	default:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
}
