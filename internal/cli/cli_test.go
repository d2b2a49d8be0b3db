package cli_test

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/cli"
	"github.com/waymark/waymark/internal/fixture"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"waymark": func() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }})
}

var pages = fixture.Parse("cli", `
-- page.html --
<title>Page</title><label>Name <input></label><button onclick="document.title = 'Saved'">Save</button>
-- old.html --
<label>Name <input name="name"></label><button onclick="document.title = 'Saved'">Save</button>
<table onclick="event.target.closest('tr').remove()">
<tr><td>Ada<td><button>Edit</button><button class="delete">Delete</button>
<tr><td>Grace<td><button>Edit</button><button class="delete">Delete</button>
<tr><td>Edsger<td><button>Edit</button><button class="delete">Delete</button></table>
-- new.html --
<main><label>Full name <input name="name"></label><button onclick="document.title = 'Saved'">Save changes</button>
<table onclick="event.target.closest('tr').remove()">
<tr><td>Grace<td><button>Edit</button><button>Remove</button>
<tr><td>Ada<td><button>Edit</button><button>Remove</button></table></main>
-- list.html --
<input aria-label="Task"><button id="add" onclick="add(document.querySelector('input').value)">Add</button><ul></ul>
<script>
const add = (task) => document.querySelector("ul").insertAdjacentHTML("beforeend", "<li>" + task + " <button onclick='this.parentNode.remove()'>Delete</button>");
for (const task of new URLSearchParams(location.search).getAll("task")) add(task);
</script>
-- card.html --
<article><h2>Ada</h2><button>Delete</button></article>
`)

// TestScripts runs testdata/*.txtar. "exits N ARGS" runs waymark and requires that exit status, "replace FILE OLD NEW"
// edits a file, and "unzip FILE" prints the texts in an archive.
func TestScripts(t *testing.T) {
	site := pages.Serve(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("BASE", site.URL)
			env.Setenv("HOST", strings.TrimPrefix(site.URL, "http://"))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv(chromium.BrowserVariable, os.Getenv(chromium.BrowserVariable))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(script *testscript.TestScript, _ bool, args []string) {
				if status := statusOf(script.Exec("waymark", args[1:]...)); strconv.Itoa(status) != args[0] {
					script.Fatalf("the exit status is %d", status)
				}
			},
			"replace": func(script *testscript.TestScript, _ bool, args []string) {
				script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(strings.ReplaceAll(script.ReadFile(args[0]), args[1], args[2])), 0o600))
			},
			"unzip": func(script *testscript.TestScript, _ bool, args []string) {
				archive, err := zip.OpenReader(script.MkAbs(args[0]))
				script.Check(err)
				defer archive.Close()
				for _, entry := range archive.File {
					content, err := fs.ReadFile(archive, entry.Name)
					script.Check(err)
					if utf8.Valid(content) {
						fmt.Fprintf(script.Stdout(), "%s\n", content)
					}
				}
			},
			"isjson": func(script *testscript.TestScript, _ bool, _ []string) {
				if !json.Valid([]byte(script.ReadFile("stdout"))) {
					script.Fatalf("standard output is not one JSON document")
				}
			},
		},
	})
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}
