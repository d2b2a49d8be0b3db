package screen

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

// Kind is what can be done with a control.
type Kind string

// The kinds.
const (
	Link     Kind = "link"
	Button   Kind = "button"
	Tab      Kind = "tab"
	Field    Kind = "field"
	Dropdown Kind = "dropdown"
	Toggle   Kind = "toggle"
	// Hover does nothing when it is pressed.
	Hover Kind = "hover"
	// Other is one that exploring leaves alone, such as a slider.
	Other Kind = "other"
)

// Control is something that a person could use.
type Control struct {
	*driver.Detail
	Kind    Kind
	Role    string
	Caption string
	// Key is the same on any visit, and for its like in other rows.
	Key string
	// Group is the node of the form that it is in or, with none, of what is around it and its fields. It may be 0.
	Group                         int
	IsChrome, IsPassing, InDialog bool
	// Family has those that stand in the same kind of place, itself too.
	Family *Family
}

// Family is the like controls of a list's rows, or of a menu.
type Family struct {
	Members []*Control
	// IsRich is true if the rows say more than the controls do.
	IsRich bool
	// IsRepeated is true where there is no need to try each.
	IsRepeated bool
}

// Has is true for any of the traits.
func (c *Control) Has(traits driver.Traits) bool { return c.Traits&traits != 0 }

func (s *Screen) kindOf(at int) Kind {
	node := &s.nodes[at]
	switch kind := s.Fact(at, "type"); {
	case node.Tag == "select":
		return Dropdown
	case node.Role == "checkbox" || node.Role == "radio" || node.Role == "switch":
		return Toggle
	case node.Tag == "input" && slices.Contains([]string{"file", "range", "color", "reset"}, kind), node.Role == "slider":
		return Other
	case node.Tag == "input" && node.Role != "button", node.Flags&driver.Editable != 0:
		return Field
	case node.Role == "tab":
		return Tab
	case node.Tag == "a" && s.Fact(at, "href") != "" && !strings.HasPrefix(s.Fact(at, "href"), "javascript:") && node.Attributes["href"] != "#":
		return Link
	case node.Tag == "label" || node.Tag == "form":
		return ""
	case node.Flags&driver.Pressable != 0 || s.has(at, driver.Listens) && s.isLeaf(at):
		return Button
	case s.has(at, driver.Hoverable) && s.isLeaf(at):
		return Hover
	default:
		return ""
	}
}

// isLeaf is false for a container, which only listens for what is in it.
func (s *Screen) isLeaf(at int) bool {
	const mostNodes = 20
	return s.end[at]-at <= mostNodes && s.details[at].Box[2]*s.details[at].Box[3] > 0 && !s.isLarge(at) &&
		(s.has(at, driver.Hoverable) || !slices.ContainsFunc(s.nodes[at+1:s.end[at]], func(node driver.SceneNode) bool { return node.Flags&driver.Pressable != 0 }))
}

func (s *Screen) findControls() {
	families := map[string]*Family{}
	for i := range s.Details {
		detail := &s.Details[i]
		at, own := detail.Node, s.regions[detail.Node]
		kind := s.kindOf(at)
		// A styled checkbox is there by its label.
		isShown := s.isReachable(at) || kind == Toggle && !own.isGone && !s.has(at, driver.Covered) && s.nodes[at].Attributes["label"] != "" && s.nodes[s.nodes[at].Parent].Flags&driver.Unseen == 0
		if at == 0 || kind == "" || !isShown {
			continue
		}
		control := &Control{
			Detail: detail, Kind: kind, Role: cmp.Or(s.nodes[at].Role, string(kind)), Caption: s.captionOf(at), Group: own.form,
			IsChrome: own.isChrome, IsPassing: own.isPassing, InDialog: own.isDialog,
		}
		place := own.path + string(kind) + s.columnOf(at)
		if families[place] == nil {
			families[place] = &Family{}
		}
		control.Key, control.Family = place, families[place]
		control.Family.Members, s.Controls = append(control.Family.Members, control), append(s.Controls, control)
	}
	for _, family := range families {
		s.sortOut(family)
	}
	s.groupLooseFields()
}

// columnOf is "" outside of a table.
func (s *Screen) columnOf(at int) string {
	if !s.regions[at].isTable {
		return ""
	}
	for at > 0 && s.nodes[at].Tag != "td" {
		at = s.nodes[at].Parent
	}
	column := 0
	for each := s.nodes[at].Parent + 1; at > 0 && each <= at; each = s.end[each] {
		column++
	}
	return strconv.Itoa(column)
}

// sortOut parts the members that say the same from the rest, as each row may have both Edit and Copy, and gives all their keys.
func (s *Screen) sortOut(family *Family) {
	const fewestTwins, fewestRichRows, longestMenu = 2, 5, 15
	bySaying := map[string][]*Control{}
	for _, each := range family.Members {
		saying := s.sayingOf(each)
		bySaying[saying] = append(bySaying[saying], each)
	}
	family.Members = slices.DeleteFunc(family.Members, func(each *Control) bool {
		saying := s.sayingOf(each)
		twins := bySaying[saying]
		if len(twins) < fewestTwins || each.Kind == Field || each.IsChrome && each.Caption == "" {
			return false
		}
		if each.Key = keyOf(each.Key + saying); each == twins[0] {
			own := &Family{Members: twins, IsRepeated: true, IsRich: true}
			for _, twin := range twins {
				twin.Family = own
			}
		}
		return true
	})
	if len(family.Members) == 0 {
		return
	}
	first, count := family.Members[0], len(family.Members)
	own := s.regions[first.Node]
	family.IsRich = count > 1 && len(s.Text(s.rowOf(first, family.Members[1]))) > len(first.Caption)+1
	isMenu := own.isChrome || own.isTabs || own.isPassing && count <= longestMenu || first.Kind == Field || first.Kind == Dropdown
	family.IsRepeated = !isMenu && (count > longestMenu || family.IsRich && count >= fewestRichRows || own.isTable && count > 1)
	for _, each := range family.Members {
		if family.IsRepeated {
			each.Key = keyOf(each.Key)
		} else {
			each.Key = keyOf(each.Key + s.sayingOf(each))
		}
	}
}

// sayingOf has, for a control with no words, what else tells it from others.
func (s *Screen) sayingOf(control *Control) string {
	if control.Caption != "" {
		return Steady(control.Caption)
	}
	return Steady(s.Marks(control)) + s.nodes[min(control.Node+1, s.end[control.Node]-1)].Attributes["shape"]
}

var notALetter = regexp.MustCompile(`\PL+`)

// Marks are the words in the classes and names of a control and its icon.
func (s *Screen) Marks(control *Control) string {
	var marks []string
	for _, node := range s.nodes[control.Node:min(s.end[control.Node], control.Node+3)] {
		marks = append(marks, node.Attributes["name"], node.Attributes["id"], node.Attributes["class"])
	}
	return strings.TrimSpace(notALetter.ReplaceAllString(strings.Join(marks, " "), " "))
}

// rowOf is the largest node around a control that does not have the other.
func (s *Screen) rowOf(control, other *Control) int {
	at := control.Node
	for parent := s.nodes[at].Parent; parent > 0 && (other.Node < parent || other.Node >= s.end[parent]); parent = s.nodes[at].Parent {
		at = parent
	}
	return at
}

// Shape is the same for the rows of a family that are built alike.
func (s *Screen) Shape(control *Control) string {
	members := control.Family.Members
	other := members[(slices.Index(members, control)+1)%len(members)]
	row := s.rowOf(control, other)
	var tags []string
	for _, node := range s.nodes[row:s.end[row]] {
		tags = append(tags, node.Tag+firstClass(node))
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(tags))), " ")
}

// groupLooseFields makes a group of the fields that are in no form and the buttons nearest to them.
func (s *Screen) groupLooseFields() {
	const highest = 4
	for _, field := range s.Controls {
		if field.Kind != Field || field.Group != 0 || field.Family.IsRepeated {
			continue
		}
		for at, height := s.nodes[field.Node].Parent, 0; at >= 0 && height < highest && field.Group == 0; at, height = s.nodes[at].Parent, height+1 {
			isInside := func(each *Control) bool {
				return at <= each.Node && each.Node < s.end[at] && each.Group == 0 && !each.Family.IsRepeated
			}
			if !slices.ContainsFunc(s.Controls, func(each *Control) bool { return isInside(each) && each.Role == "button" && each.Node > field.Node }) {
				continue
			}
			for _, each := range s.Controls {
				if isInside(each) && each.Node >= field.Node {
					each.Group = max(at, 1)
				}
			}
		}
	}
}

// IsForm is false for a group of loose fields.
func (s *Screen) IsForm(group int) bool { return s.nodes[group].Tag == "form" }

// Attribute is that of a control's node.
func (s *Screen) Attribute(at int, name string) string { return s.nodes[at].Attributes[name] }

func keyOf(text string) string {
	hash := fnv.New32a()
	hash.Write([]byte(text))
	return fmt.Sprintf("%08x", hash.Sum32())
}

// Route is the pattern of the members' addresses, up to the last part in which they differ. It is "" if there is none.
func (f *Family) Route() (route string, areAlike bool) {
	partsOf := func(each *Control) []string { return strings.Split(Routes{}.Of(PathOf(each.Facts["href"])), "/") }
	pattern, last := partsOf(f.Members[0]), 0
	for _, each := range f.Members[1:] {
		parts := partsOf(each)
		if len(parts) != len(pattern) {
			return "", false
		}
		for at := range parts {
			if parts[at] != pattern[at] {
				pattern[at], last = "*", max(last, at)
			}
		}
	}
	if last == 0 {
		return strings.Join(pattern, "/"), true
	}
	return strings.Join(pattern[:last+1], "/"), false
}
