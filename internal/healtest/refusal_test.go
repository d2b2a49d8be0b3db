package healtest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// form is a small page with these buttons at its foot.
func form(buttons string) string {
	return `<nav><a href="/">Home</a> <a href="/help">Help</a></nav>
<main><h1>Article</h1><form><div class="field"><label>Title <input name="title"></label></div>
<div class="actions">` + buttons + `</div></form></main>`
}

// table has a row for each name. In cells, NAME stands for it.
func table(names []string, cells string) string {
	var rows strings.Builder
	for _, name := range names {
		rows.WriteString("<tr>" + strings.ReplaceAll(cells, "NAME", name) + "</tr>")
	}
	return "<main><h1>Records</h1><table><tbody>" + rows.String() + "</tbody></table></main>"
}

func replaced(names []string, index int, with ...string) []string {
	return slices.Replace(slices.Clone(names), index, index+1, with...)
}

const (
	cancelButton = `<button type="button" class="btn" truth="cancel">Cancel</button>`
	saveButton   = `<button id="save" class="btn btn-primary" truth="save">Save</button>`
	// renamedButton is an easy heal from saveButton, so that a refusal of it is owed to the rule under test.
	renamedButton = `<button id="save" class="btn btn-primary" truth="save">Save changes</button>`
	clickSave     = `click: {role: button, name: Save}`
	deleteCells   = `<td>NAME</td><td>Active</td><td><button class="delete" truth="NAME">Delete</button></td>`
)

var people = []string{"Ada Lovelace", "Grace Hopper", "Alan Turing"}

func TestRefusesWhenTheRowIsGone(t *testing.T) {
	const labelledCells = `<td>NAME</td><td><button class="delete" aria-label="Delete NAME" truth="NAME"><i class="fa fa-trash"></i></button></td>`
	const worded = `<td><button class="delete" truth="NAME">Delete NAME</button></td>`
	var invoices []string
	for i := range 50 {
		invoices = append(invoices, fmt.Sprintf("Invoice INV-%d", 2001+i))
	}
	inRow := func(name string) string {
		return fmt.Sprintf(`click: {role: button, name: Delete, within: {role: row, text: {contains: %s}}}`, name)
	}
	var scenarios []scenario
	add := func(name, cells string, before, after []string, step string) {
		scenarios = append(scenarios, scenario{name: name, before: table(before, cells), after: table(after, cells), step: step, want: refusal})
	}
	add("within the row", deleteCells, people, replaced(people, 1), inRow("Grace Hopper"))
	add("by css", deleteCells, people, replaced(people, 1), `click: {css: "tr:nth-child(2) .delete"}`)
	add("by nth", deleteCells, people, replaced(people, 1), `click: {role: button, name: Delete, nth: 2}`)
	add("a new row has its place", deleteCells, people, replaced(people, 1, "Grace Murray"), `click: {xpath: "//tr[2]/td[3]/button"}`)
	add("the only row is another", deleteCells, people[1:2], people[:1], inRow("Grace Hopper"))
	add("among 50, within the row", deleteCells, invoices, replaced(invoices, 36), inRow("INV-2037"))
	add("among 50, by xpath", deleteCells, invoices, replaced(invoices, 36), `click: {xpath: "//tr[37]/td[3]/button"}`)
	add("among 50, a new row has its place", deleteCells, invoices, replaced(invoices, 36, "Invoice INV-2073"), `click: {css: "tr:nth-child(37) .delete"}`)
	add("named in the label", labelledCells, people, replaced(people, 1), `click: {role: button, name: Delete Grace Hopper}`)
	add("named in the label, among 50", labelledCells, invoices, replaced(invoices, 36, "Invoice INV-2073"), `click: Delete Invoice INV-2037`)
	add("named only in the button", worded, people, replaced(people, 1, "Grace Murray"), `click: Delete Grace Hopper`)
	check(t, scenarios)
}

func TestRefusesAnotherActionInItsPlace(t *testing.T) {
	var scenarios []scenario
	for _, names := range [][2]string{
		{"Save", "Delete"},
		{"Approve", "Reject"},
		{"Publish", "Unpublish"},
		{"Enable alerts", "Disable alerts"},
		{"Add to cart", "Remove from cart"},
		{"Archive project", "Delete project"},
	} {
		page := func(id, name string) string {
			return form(cancelButton + fmt.Sprintf(`<button %s class="btn btn-primary" truth=%q>%[2]s</button>`, id, name))
		}
		name, byName := names[0]+" became "+names[1], "click: {role: button, name: "+names[0]+"}"
		const id = `id="main-action"`
		scenarios = append(scenarios,
			scenario{name: name, before: page("", names[0]), after: page("", names[1]), step: byName, want: refusal},
			scenario{name: name + ", same id", before: page(id, names[0]), after: page(id, names[1]), step: byName, want: refusal},
			scenario{name: name + ", found by that id", before: page(id, names[0]), after: page(id, names[1]), step: `click: {css: "#main-action"}`, want: refusal},
		)
	}
	check(t, scenarios)
}

func TestRefusesWhenUnsure(t *testing.T) {
	before := form(cancelButton + saveButton)
	const draft = `<button class="btn" truth="draft">Save draft</button>`
	const twin = `<button class="btn btn-primary" truth="twin">Save changes</button>`
	check(t, []scenario{
		{
			name: "two equal candidates", before: before, after: form(cancelButton + twin + twin),
			step: clickSave, want: refusalListing("Save changes"),
		},
		{
			name: "split in two", before: before, step: clickSave, want: refusalListing("Save and close", "Save and continue"),
			after: form(cancelButton + edit(t, twin, "changes", "and close") + edit(t, twin, "changes", "and continue")),
		},
		{name: "only a known sibling remains", before: form(draft + saveButton), after: form(draft), step: clickSave, want: refusal},
		{
			name: "a known sibling has its place and style", before: form(saveButton + draft), after: form(edit(t, draft, `"btn"`, `"btn btn-primary"`)),
			step: `click: {css: .btn-primary}`, want: refusal,
		},
		{
			name: "a known sibling icon remains", step: `click: {css: ".actions button:first-child"}`, want: refusal,
			before: form(`<button truth="edit"><i class="fa fa-pen"></i></button><button truth="delete"><i class="fa fa-trash"></i></button>`),
			after:  form(`<button truth="delete"><i class="fa fa-trash"></i></button>`),
		},
		{
			name: "disabled, beside a new look-alike", before: before, step: clickSave, want: refusal,
			after: form(cancelButton + edit(t, saveButton, "<button", "<button disabled") + twin),
		},
		{
			name: "disabled and renamed, beside a new look-alike", before: before, step: clickSave, want: refusal,
			after: form(cancelButton + edit(t, renamedButton, "<button", "<button disabled") + draft),
		},
		{
			name: "disabled by ARIA, with a new id", before: before, step: `click: {css: "#save"}`, want: refusal,
			after: form(cancelButton + edit(t, saveButton, `id="save"`, `id="r7" aria-disabled="true"`) + twin),
		},
	})
}

func TestWaitsForATargetThatIsLate(t *testing.T) {
	const lookAlike = `<button class="btn btn-primary" truth="look-alike">Save draft</button>`
	var scenarios []scenario
	for _, ms := range []int{300, 900, 2000} {
		arrive := fmt.Sprintf(`() => arrive(".actions", %q)`, saveButton)
		timer := fmt.Sprintf(`<script>onload = () => setTimeout(%s, %d)</script>`, arrive, ms)
		request := fmt.Sprintf(`<script>onload = () => fetch("/slow/%d").then(%s)</script>`, ms, arrive)
		add := func(name, before, cause string) {
			scenarios = append(scenarios, scenario{
				name: fmt.Sprintf("%d ms, %s", ms, name), before: form(before), after: form(lookAlike) + cause,
				step: clickSave, want: matchOf("save"), timeout: 5 * time.Second,
			})
		}
		add("by a timer, beside a known look-alike", lookAlike+saveButton, timer)
		add("by a timer, beside a new look-alike", saveButton, timer)
		add("by a request, beside a new look-alike", saveButton, request)
	}
	for name, script := range map[string]string{
		"a poll":           `const poll = setInterval(() => isDue() && (clearInterval(poll), come()), 100)`,
		"animation frames": `const next = () => isDue() ? come() : requestAnimationFrame(next); next()`,
		"a long timer":     `setTimeout(come, 3300)`,
	} {
		cause := fmt.Sprintf(`<script>const come = () => arrive(".actions", %q), isDue = () => performance.now() > 2000; %s</script>`, saveButton, script)
		scenarios = append(scenarios, scenario{
			name: "by " + name + ", beside one that would heal", before: form(saveButton), after: form(edit(t, lookAlike, "draft", "changes")) + cause,
			step: clickSave, want: matchOf("save"), timeout: 8 * time.Second,
		})
	}
	scenarios = append(scenarios, scenario{
		name: "a clock only puts a heal off", before: form(saveButton), step: clickSave, want: healTo("look-alike"),
		after: form(edit(t, lookAlike, "draft", "changes")) + `<script>setInterval(() => {}, 1000)</script>`,
	})
	check(t, scenarios)
}

func TestSomeThingsNeverHeal(t *testing.T) {
	before, renamed := form(cancelButton+saveButton), form(cancelButton+renamedButton)
	tea := form(`<a id="featured" href="/teas/1" truth="tea">Green tea</a>`)
	const item = "item: Green tea"
	const totals = `<main><h1>Order</h1><dl><dt>Subtotal</dt><dd id="subtotal">$40</dd><dt>Total</dt><dd id="total">$42</dd></dl></main>`
	const checkTotal = `assert: {css: "#total", hasText: $42}`
	check(t, []scenario{
		{name: "the rename heals where nothing forbids it", before: before, after: renamed, step: clickSave, want: healTo("save")},
		{name: "heal false", before: before, after: renamed, step: clickSave + ", heal: false", want: refusal},
		{name: "no lock", before: before, after: renamed, step: clickSave, noLock: true, want: refusalListing("Save changes")},

		{name: "a name from a variable", before: tea, after: edit(t, tea, "Green tea", "Green tea bags"), step: `click: {role: link, name: "${item}"}`, vars: item, want: refusal},
		{name: "a bare string from a variable", before: tea, after: edit(t, tea, "Green tea", "Green teas"), step: `click: "${item}"`, vars: item, want: refusal},
		{
			name: "a row from a variable", before: table(people, deleteCells), after: table(replaced(people, 1, "Grace M. Hopper"), deleteCells),
			step: `click: {role: button, name: Delete, within: {role: row, text: {contains: "${person}"}}}`, vars: "person: Grace Hopper", want: refusal,
		},

		{
			name: "a variable that the locator does not use forbids nothing", vars: "tab: cart", step: `click: {role: button, name: Add to cart}`,
			before: edit(t, before, ">Save<", ">Add to cart<"), after: edit(t, before, ">Save<", ">Add to basket<"), want: healTo("save"),
		},

		{name: "presence", before: before, after: renamed, step: `assert: {role: button, name: Save}`, want: refusal},
		{name: "visible", before: before, after: renamed, step: `assert: {role: button, name: Save, visible: true}`, want: refusal},
		{name: "exists", before: before, after: renamed, step: `assert: {role: button, name: Save, exists: true}`, want: refusal},
		{name: "a wait for presence", before: before, after: renamed, step: `wait: {role: button, name: Save}`, want: refusal},
		{name: "count", before: before, after: renamed, step: `assert: {role: button, name: Save, hasCount: 1}`, want: refusal},
		{
			name: "absence, beside a look-alike", before: form(edit(t, saveButton, "<button", "<button hidden")), after: renamed,
			step: `assert: {role: button, name: Save, visible: false}`, want: matchOf(""),
		},
		{
			name: "absence of what has come", before: form(cancelButton), after: before,
			step: `assert: {css: "#save", exists: false}`, want: refusal,
		},

		{
			name: "the expected text is on a neighbour", before: totals, step: checkTotal, want: failure,
			after: edit(t, totals, "$42", "$44", "$40", "$42", `id="subtotal"`, "", `id="total"`, ""),
		},
		{
			name: "the expected text is on a stranger", before: totals, step: checkTotal, want: refusal,
			after: edit(t, totals, `<dt>Total</dt><dd id="total">`, `<dt>You saved</dt><dd>`),
		},
		{
			name: "the expected value is in another field", step: `assert: {css: "#city", hasValue: Paris}`, want: failure,
			before: form(`<label>City <input id="city" value="Paris"></label>`),
			after:  form(`<label>Birthplace <input value="Paris"></label><label>City <input value="Lyon"></label>`),
		},
	})
}
