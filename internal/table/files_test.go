package table

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/diag"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func written(t *testing.T, name string, columns []string, rows ...[]any) string {
	t.Helper()
	var files Files
	path := filepath.Join(t.TempDir(), name)
	must(t, files.Append(path, columns, rows))
	must(t, files.Close())
	return content(t, path)
}

func ownTempDir(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
	return folder
}

func TestColumnsGatherInFirstSeenOrder(t *testing.T) {
	for name, want := range map[string]string{
		"out.csv":  "z,a,m\n<1>,2.5,\n,\"[1,\"\"x\"\"]\",true\n",
		"out.json": "[\n  {\"z\": \"<1>\", \"a\": 2.5, \"m\": null},\n  {\"z\": null, \"a\": [1,\"x\"], \"m\": true}\n]\n",
	} {
		var files Files
		path := filepath.Join(t.TempDir(), "new", "folder", name)
		must(t, files.Append(path, []string{"z", "a"}, [][]any{{"<1>", 2.5}}))
		must(t, files.Append(path, []string{"m", "a"}, [][]any{{true, []any{1, "x"}}}))
		must(t, files.Close())
		expect(t, content(t, path), want)
	}
}

func TestOnlyFormulasAreGuarded(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+49 151": "'+49 151", "@SUM(A1)": "'@SUM(A1)", "-2+3": "'-2+3", "\t=1": "\"'\t=1\"",
		"-5": "-5", "-1.5e3": "-1.5e3", "-$5.00": "-$5.00", "-3%": "-3%", "-": "-", "007": "007", "'tis": "'tis", "": `""`,
	} {
		expect(t, written(t, "out.csv", []string{"a"}, []any{text}), "a\n"+want+"\n")
	}
}

func TestCSVOpensInExcel(t *testing.T) {
	expect(t, written(t, "out.csv", []string{"a"}, []any{"é"}), "\ufeffa\né\n")
	expect(t, written(t, "out.csv", []string{"é"}), "\ufeffé\n")
	expect(t, written(t, "out.csv", []string{"ID", "=a"}), "\"ID\",'=a\n")
}

func TestOddTables(t *testing.T) {
	expect(t, written(t, "out.json", []string{"a"}), "[]\n")
	expect(t, written(t, "out.csv", []string{"a", "a", "b"}, []any{1, 2}), "a,a 2,b\n1,2,\n")
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	folder := t.TempDir()
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("x1é=+-@'\",;|\t\n .")), 0, 6, -1)
	rapid.Check(t, func(r *rapid.T) {
		columns := []string{"a", "b c", "d;e"}[:rapid.IntRange(1, 3).Draw(r, "width")]
		row := rapid.SliceOfN(rapid.Map(cell, func(text string) any { return text }), len(columns), len(columns)).
			Filter(func(row []any) bool { return slices.ContainsFunc(row, func(cell any) bool { return cell != "" }) })
		rows := rapid.SliceOfN(row, 1, 4).Draw(r, "rows")
		path := filepath.Join(folder, rapid.SampledFrom([]string{"out.csv", "out.json"}).Draw(r, "name"))
		var files Files
		must(t, files.Append(path, columns, rows))
		must(t, files.Close())
		table, err := Read(path, columns[:rapid.IntRange(0, 1).Draw(r, "wanted")])
		if err != nil {
			r.Fatal(err)
		}
		if got := cells(table, columns...); !slices.EqualFunc(got, rows, slices.Equal) {
			r.Fatalf("got %q", got)
		}
	})
}

func TestOldFileStandsUntilClose(t *testing.T) {
	path, spools := save(t, "out.csv", "old"), ownTempDir(t)
	var files Files
	var appending sync.WaitGroup
	for number := range 50 {
		appending.Go(func() { expect(t, files.Append(path, []string{"n"}, [][]any{{number}, {number}}), nil) })
	}
	appending.Wait()
	expect(t, content(t, path), "old")
	if left, _ := os.ReadDir(spools); runtime.GOOS != "windows" {
		expect(t, len(left), 0)
	}
	must(t, files.Close())
	must(t, files.Close())
	expect(t, mustRead(t, path).Len(), 100)
	beside, _ := os.ReadDir(filepath.Dir(path))
	expect(t, len(beside), 1)
	expect(t, diag.Is(files.Append(path, nil, nil), diag.Internal), true)
}

func TestRefusedRowsChangeNothing(t *testing.T) {
	var files Files
	path := save(t, "out.csv", "old")
	expect(t, diag.Is(files.Append(path+".txt", nil, nil), diag.Invalid), true)
	expect(t, diag.Is(files.Append(path, []string{"a"}, [][]any{{1}, {1, 2}}), diag.Invalid), true)
	expect(t, diag.Is(files.Append(path, []string{"a"}, [][]any{{math.NaN()}}), diag.Invalid), true)
	must(t, files.Close())
	expect(t, content(t, path), "old")
}

func TestRowsAreKeptWhenTheFileCannotBeWritten(t *testing.T) {
	blocked, good := filepath.Join(save(t, "file", ""), "out.csv"), filepath.Join(t.TempDir(), "good.csv")
	ownTempDir(t)
	var files Files
	must(t, files.Append(blocked, []string{"a"}, [][]any{{1}}))
	must(t, files.Append(good, []string{"b"}, [][]any{{2}}))
	failure := diag.From(files.Close())
	expect(t, failure.Code, diag.Environment)
	_, kept, _ := strings.Cut(failure.Message, "kept in ")
	expect(t, content(t, kept), "a\n1\n")
	expect(t, content(t, good), "b\n2\n")
}
