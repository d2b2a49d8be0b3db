package table

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark/internal/diag"
)

func save(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func mustRead(t *testing.T, path string, wanted ...string) *Table {
	t.Helper()
	table, err := Read(path, wanted)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func cells(table *Table, names ...string) [][]any {
	rows := make([][]any, table.Len())
	for row := range rows {
		for _, name := range names {
			value, found := table.Value(row, name)
			if !found {
				value = "(none)"
			}
			rows[row] = append(rows[row], value)
		}
	}
	return rows
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}

func TestSpellingsOfOneTable(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("item name\tcode\r\nTé\t007\r\nMug\t1.10\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for name, spelling := range map[string]struct {
		content  string
		lastLine int
	}{
		"plain":          {"itemName,code\nTé,007\nMug,1.10", 3},
		"BOM and CRLF":   {"\ufeffItem Name,CODE\r\nTé,007\r\nMug,1.10\r\n", 3},
		"UTF-16":         {utf16, 3},
		"semicolons":     {"item_name;code;price, net\nTé;007;1,5\nMug;1.10;2,5\n", 3},
		"sep line":       {"sep=;\nitem-name;code\nTé;007\nMug;1.10\n", 4},
		"empty rows":     {"\n,\nitem name,code\n\nTé,007\n,,,\n  \n\"\",\"\"\nMug,1.10\n,\n", 9},
		"empty columns":  {",item name,code,,\n,Té,007,,,,\n,Mug,1.10\n", 3},
		"title":          {"Stock;\n\"Spring\" list\n\nitem name;code\nTé;007\nMug;1.10\n", 6},
		"text formulas":  {"item name,code\nTé,=\"007\"\nMug,\"=\"\"1.10\"\"\"\n", 3},
		"padded":         {"item name, code\nTé , \"007\"\nMug, 1.10\n", 3},
		"line in a cell": {"item name,code,note\nTé,007,\"a\nb\"\nMug,1.10,\n", 4},
	} {
		for _, wanted := range [][]string{{"itemName", "code", "other"}, nil} {
			t.Run(fmt.Sprint(name, wanted), func(t *testing.T) {
				table := mustRead(t, save(t, "rows.csv", spelling.content), wanted...)
				expect(t, cells(table, "itemName", "code"), [][]any{{"Té", "007"}, {"Mug", "1.10"}})
				expect(t, table.Line(1), spelling.lastLine)
				expect(t, table.Has("other"), false)
			})
		}
	}
}

func TestNamesTellTheHeaderFromNotes(t *testing.T) {
	table := mustRead(t, save(t, "rows.csv", "Exported Monday, noon\nItem,any\n\nitem,code,\nTea,1\n"), "item", "code")
	expect(t, table.Columns(), []string{"item", "code"})
	expect(t, cells(table, "item", "code"), [][]any{{"Tea", "1"}})
}

func TestCellsKeepTheirText(t *testing.T) {
	table := mustRead(t, save(t, "rows.csv", "a,b\n x ,5\" disk\n'tis,=1+1\nshort\na,b\n"), "a", "b")
	expect(t, cells(table, "a", "b"), [][]any{{" x ", `5" disk`}, {"'tis", "=1+1"}, {"short", ""}, {"a", "b"}})
}

func TestColumnsMayCollideWhenNotWanted(t *testing.T) {
	table := mustRead(t, save(t, "rows.csv", "id,a b,a_b\n1,2,3\n"), "id")
	expect(t, cells(table, "a b", "a_b"), [][]any{{"2", "3"}})
}

func TestJSONKeepsTypes(t *testing.T) {
	const first = `{"Z z": [1, 1.5, {"n": null}], "a": 12345678901234567890, "b": true}`
	const second = `{"a": -7, "c": [1e999, 0.12345678901234567890123, 2e3]}`
	for name, content := range map[string]string{
		"rows.json":  "[" + first + ",\n\n" + second + "]\n",
		"rows.jsonl": first + "\r\n\r\n" + second,
		"rows.txt":   first + "\n\n" + second,
	} {
		table := mustRead(t, save(t, name, content), "zz")
		expect(t, table.Columns(), []string{"Z z", "a", "b", "c"})
		expect(t, cells(table, "zz", "a", "b", "c"), [][]any{
			{[]any{1, 1.5, map[string]any{"n": nil}}, "12345678901234567890", true, "(none)"},
			{"(none)", -7, "(none)", []any{"1e999", "0.12345678901234567890123", 2000.0}},
		})
		expect(t, table.Line(1), 3)
	}
}

func TestMistakes(t *testing.T) {
	for _, bad := range []struct {
		name, content string
		line          int
		message       string
	}{
		{"empty.csv", "", 1, "no rows"},
		{"header.csv", "a,b\n,\n", 1, "no rows"},
		{"wide.csv", "a,b\n1,2\n1,2,3\n", 3, "3 cells, but the header on line 1 has 2"},
		{"open.csv", "a,b\n1,\"2\n3,4\n", 2, "never closed"},
		{"reopened.csv", "a,b\n1,\"2\n3,\"4\"\n", 2, "does not end with one"},
		{"twice.csv", "Title\nA,b,_a\n1,2,3\n", 2, `"A" and "_a" both match`},
		{"latin.csv", "a,b\n1,\xe9\n", 2, "not UTF-8"},
		{"book.XLSX", "PK", 0, "workbook"},
		{"rows.yaml", "- a: 1", 0, "cannot be read from a .yaml"},
		{"empty.json", "[]", 1, "no rows"},
		{"scalars.json", "[\n{\"a\": 1},\n2]", 3, "not an object"},
		{"comma.json", "[\n{\"a\": 1},\n{\"a\": 2,}\n]", 3, "not valid JSON"},
		{"cut.json", "[\n{\"a\": 1}", 2, "not valid JSON"},
		{"extra.json", "[{\"a\": 1}]\n]", 2, "not valid JSON"},
		{"cut.jsonl", "{\"a\": 1}\n{\"a\": \n", 2, "not valid JSON"},
		{"twice.json", "[{\"a\": 1,\n\"a\": 2}]", 2, "twice"},
		{"collide.json", "[{\"a\": 1},\n{\"A\": 2}]", 2, "both match"},
		{"wrapped.json", `{"rows": [{"a": 1}]}`, 1, `inside "rows"`},
	} {
		path := save(t, bad.name, bad.content)
		_, err := Read(path, []string{"a", "b"})
		got := diag.From(err)
		if got.Code != diag.Invalid || got.File != path || got.Line != bad.line || !strings.Contains(got.Message, bad.message) || got.Hint == "" {
			t.Errorf("%s: got %#v", bad.name, got)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for name, content := range map[string]string{
		"rows.csv":   "a,b,c,d,e\n" + strings.Repeat("Green tea,007,\"1,5\",yes,a@example.test\n", 10_000),
		"rows.jsonl": strings.Repeat(`{"a": "Green tea", "b": 7, "c": 1.5, "d": true, "e": "a@example.test"}`+"\n", 10_000),
	} {
		b.Run(name, func(b *testing.B) {
			path := save(b, name, content)
			b.ReportAllocs()
			for b.Loop() {
				if table, err := Read(path, []string{"a"}); err != nil || table.Len() != 10_000 {
					b.Fatal(err)
				}
			}
		})
	}
}
