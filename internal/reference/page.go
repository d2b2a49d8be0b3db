package reference

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/yamlfile"
)

const preface = `# Reference

This page is written from the definitions of the actions by ` + "`make reference`" + `. [flows.md](flows.md) explains locators, text
matches and variables. A key marked *short* may be written alone, as in ` + "`navigate: /shop`" + `, and a list of one as its item.
`

// sharedKeys are groups of keys that the page names instead of listing them again.
var sharedKeys = []struct {
	of   reflect.Type
	line string
}{
	{reflect.TypeFor[action.Condition](), "It takes a condition: the keys of [assert](#assert), but for `soft`."},
	{reflect.TypeFor[flow.Use](), "It takes the keys of [use](#use), but for `proxy` and `storageState`."},
	{locatorType, "It takes a [locator](flows.md#locators)."},
}

// Page returns the reference in Markdown.
func Page() []byte {
	var page strings.Builder
	page.WriteString(preface)
	for _, section := range []struct {
		title string
		of    reflect.Type
	}{
		{"Top-level keys", reflect.TypeFor[flow.Document]()},
		{"Step options", reflect.TypeFor[flow.Options]()},
		{"Declaring a variable", reflect.TypeFor[flow.Variable]()},
		{"use", reflect.TypeFor[flow.Use]()},
		{flow.SettingsFile, reflect.TypeFor[flow.Settings]()},
	} {
		fmt.Fprintf(&page, "\n## %s\n", section.title)
		writeTable(&page, rowsOf("", yamlfile.Fields(section.of)))
		if section.title == "use" {
			fmt.Fprintf(&page, "\nThe devices are %s. Add ` landscape` to turn one.\n", strings.Join(flow.DeviceNames(), ", "))
		}
	}
	page.WriteString("\n## Actions\n")
	actions := action.Builtin()
	for _, name := range slices.Sorted(maps.Keys(actions)) {
		writeAction(&page, actions[name])
	}
	return []byte(page.String())
}

func writeAction(page *strings.Builder, definition action.Definition) {
	fmt.Fprintf(page, "\n### %s\n\n%s", definition.Name, definition.Summary)
	fields := slices.Clone(yamlfile.Fields(definition.Params))
	for _, shared := range sharedKeys {
		embedded, found := definition.Params.FieldByName(shared.of.Name())
		if !found || !embedded.Anonymous || definition.Name == "assert" && shared.of != locatorType {
			continue
		}
		fields = slices.DeleteFunc(fields, func(field yamlfile.Field) bool {
			return len(field.Index) > len(embedded.Index) && slices.Equal(field.Index[:len(embedded.Index)], embedded.Index)
		})
		page.WriteString(" " + shared.line)
		break
	}
	page.WriteString("\n")
	rows := rowsOf("", fields)
	for _, row := range rowsOf("", definition.Beside()) {
		row[0] += ", beside it"
		rows = append(rows, row)
	}
	writeTable(page, rows)
}

func writeTable(page *strings.Builder, rows [][3]string) {
	if len(rows) > 0 {
		page.WriteString("\n| Key | Takes | |\n|---|---|---|\n")
	}
	for _, row := range rows {
		fmt.Fprintf(page, "| %s | %s | %s |\n", row[0], row[1], strings.ReplaceAll(row[2], "*", `\*`))
	}
}

// rowsOf lists documented keys, each followed by the documented keys inside it.
func rowsOf(prefix string, fields []yamlfile.Field) (rows [][3]string) {
	for _, field := range fields {
		if field.Doc == "" {
			continue
		}
		key := "`" + prefix + field.Key + "`"
		switch {
		case field.Unnamed || field.Whole:
			key = "its value"
		case field.Short:
			key += " *short*"
		}
		if field.Required && !field.Unnamed {
			key += " *required*"
		}
		rows = append(rows, [3]string{key, takes(field.Type, field), field.Doc})
		if inner := innermost(field.Type); inner.Kind() == reflect.Struct && inner != reflect.TypeFor[action.Condition]() {
			own := slices.DeleteFunc(slices.Clone(yamlfile.Fields(inner)), func(each yamlfile.Field) bool {
				return slices.ContainsFunc(yamlfile.Fields(locatorType), func(key yamlfile.Field) bool { return key.Doc == each.Doc })
			})
			rows = append(rows, rowsOf(prefix+field.Key+".", own)...)
		}
	}
	return rows
}

func innermost(of reflect.Type) reflect.Type {
	for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
		of = of.Elem()
	}
	if strings.HasPrefix(of.Name(), "Pair[") {
		return innermost(of.Field(1).Type)
	}
	return of
}

func takes(of reflect.Type, field yamlfile.Field) string {
	if _, hasLocator := structOrNothing(of).FieldByName("Locator"); hasLocator && of != reflect.TypeFor[action.Condition]() {
		return "a locator"
	}
	named := map[reflect.Type]string{
		nodeType: "", locatorType: "a locator", matchType: "a text match", durationType: "a duration", reflect.TypeFor[action.Condition](): "a condition",
	}
	words, isNamed := named[of]
	switch kind := of.Kind(); {
	case field.Steps:
		return "steps"
	case isNamed:
		return words
	case kind == reflect.Pointer:
		return takes(of.Elem(), field)
	case kind == reflect.Map || field.Pairs:
		return "a mapping"
	case kind == reflect.Slice:
		return strings.TrimSuffix("a list, each "+takes(of.Elem(), field), ", each ")
	case kind == reflect.Struct:
		return "`{" + strings.Join(yamlfile.Keys(of), ", ") + "}`"
	case len(field.Enum) > 0:
		return "`" + strings.Join(field.Enum, "`, `") + "`"
	default:
		return map[reflect.Kind]string{
			reflect.String: "text", reflect.Bool: "true or false", reflect.Int: "a number", reflect.Float64: "a number", reflect.Interface: "any value",
		}[kind]
	}
}

func structOrNothing(of reflect.Type) reflect.Type {
	if of.Kind() == reflect.Struct {
		return of
	}
	return reflect.TypeFor[struct{}]()
}
