package healtest_test

import "testing"

// These are what real redesigns do. Each element is learned by a path, which the change breaks.
func TestCommonRedesigns(t *testing.T) {
	redesigned := func(name, path, before, after string) scenario {
		return scenario{
			name: name, step: `click: {css: "#old ` + path + `"}`, want: healTo("it"),
			before: `<div id="old">` + before + `</div>`, after: `<section>` + after + `</section>`,
		}
	}
	const menu = `<ul><li><a href="#">Menu</a><ul>%s</ul></li></ul>`
	items := func(first string) string {
		return edit(t, menu, "%s", `<li><a href="#">`+first+`</a></li><li><a href="#" truth="it">Import</a></li>`)
	}
	check(t, []scenario{
		redesigned("a submenu gains an item", "li li:last-child a", items("View"), items("Edit")),
		redesigned("a shortcut is shown", "a", `<a href="#" truth="it">Delete cell</a>`, `<button truth="it">Delete cell <kbd>D</kbd></button>`),
		redesigned("a tooltip names a shortcut", "button",
			`<button title="Cut cell" truth="it"><i class="fa fa-cut"></i></button>`, `<button title="Cut cell (Ctrl+X)" truth="it"><svg width="9" height="9"></svg></button>`),
		redesigned("a badge counts on", "a",
			`<a href="#" truth="it">Reports <b class="badge">4</b></a>`, `<a href="#" truth="it">Reports <b class="badge">6</b></a>`),
		redesigned("a tool names its deed", "button",
			`<div role="toolbar"><button truth="it">Table</button></div>`, `<div role="toolbar"><button truth="it">Insert table</button></div>`),
		redesigned("a cross gets a name", "button",
			`<button class="close" truth="it"><i class="icon-remove"></i></button>`, `<button aria-label="Close" truth="it"><svg width="9" height="9"></svg></button>`),
		redesigned("classes become a label", "button",
			`<button class="sidebar-hide" truth="it">×</button>`, `<button aria-label="Hide sidebar" truth="it"><svg width="9" height="9"></svg></button>`),
		redesigned("a search field loses its prompt", "input",
			`<h2>Guides</h2><input placeholder="Search the docs" truth="it">`, `<h2>Guides</h2><div class="search"><input placeholder="Ctrl K" truth="it"></div>`),
		redesigned("OK says what it does", "button:last-child",
			`<div role="dialog"><button>Cancel</button><button truth="it">OK</button></div>`, `<div role="dialog"><button>Cancel</button><button truth="it">Save</button></div>`),
	})
}
