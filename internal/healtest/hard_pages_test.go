package healtest_test

import "testing"

func TestHardPages(t *testing.T) {
	buttons := form(cancelButton + saveButton)
	states := func(classes string) string {
		return form(`<button class="tab ` + classes + `" truth="first">Details</button><button class="tab" truth="second">History</button>`)
	}
	const icons = `<div class="toolbar"><button class="tool is-focused fade-in" truth="bold"><i class="fa fa-bold"></i></button>
<button class="tool" truth="italic"><i class="fa fa-italic"></i></button></div>`
	const advert = `<main><form><div>Sponsored</div><div><button>Skip</button><button truth="advert">Save 20% today</button></div></form></main>`
	const saveXPath = `click: {xpath: "/html/body/main[1]/form/div[2]/button[2]"}`

	field := func(label, id string) string {
		return `<div class="field"><label for="` + id + `">` + label + `</label><input id="` + id + `" truth="` + label + `"></div>`
	}
	first, last := field("First name", "input-1"), field("Last name", "input-2")
	names := "<form>" + first + last + "</form>"
	unlabelled := func(labels ...string) (html string) {
		for _, label := range labels {
			html += `<div class="field"><span>` + label + `</span><input truth="` + label + `"></div>`
		}
		return "<form>" + html + "</form>"
	}

	check(t, []scenario{
		{
			name: "state classes differ", before: states("active focus-visible ng-animate"), after: states("is-hovered fade-enter-done"),
			step: `click: {css: ".tab:first-child"}`, want: matchOf("first"),
		},
		{
			name: "state classes moved to a neighbour", before: icons, step: `click: {xpath: "/html/body/div/button[1]"}`, want: healTo("bold"),
			after: "<section>" + edit(t, icons, `"tool" truth`, `"tool fade-in is-focused" truth`, `"tool is-focused fade-in"`, `"tool"`) + "</section>",
		},
		{name: "a wrapper shifts every path", before: buttons, after: `<div id="app">` + buttons + "</div>", step: saveXPath, want: healTo("save")},
		{name: "an advert takes the path", before: buttons, after: advert + buttons, step: saveXPath, want: healTo("save")},
		{name: "the target was removed", before: buttons, after: form(cancelButton), step: `click: {css: "#save"}`, want: refusal},
		{
			name: "only the neighbouring input remains", before: names, after: "<form>" + last + "</form>",
			step: `fill: {label: First name, value: Ada}`, want: refusal,
		},
		{
			name: "the neighbouring input has its id", before: names, after: "<form>" + field("Last name", "input-1") + "</form>",
			step: `fill: {css: "#input-1", value: Ada}`, want: refusal,
		},
		{
			name: "a new input shifts the ids", before: names, step: `fill: {css: "#input-2", value: Lovelace}`, want: healTo("Last name"),
			after: "<form>" + first + field("Middle name", "input-2") + field("Last name", "input-3") + "</form>",
		},
		{
			name: "inputs known only by the text beside them swap", before: unlabelled("Billing city", "Shipping city"),
			after: unlabelled("Shipping city", "Billing city"), step: `fill: {role: textbox, nth: 1, value: Paris}`, want: healTo("Billing city"),
		},
		{
			name: "the selector finds another button", before: buttons, after: form(saveButton + cancelButton),
			step: `click: {css: ".actions > :last-child"}`, want: healTo("save"),
		},
		{
			name: "the selector finds another row", before: table(people, deleteCells), after: table(append([]string{"Barbara Liskov"}, people...), deleteCells),
			step: `click: {css: "tr:nth-child(2) .delete"}`, want: healTo("Grace Hopper"),
		},
		{
			name: "a unique match by meaning stands", before: buttons, after: `<header><a role="button" href="#" truth="save">Save</a></header>` + form(cancelButton),
			step: clickSave, want: matchOf("save"),
		},
	})
}
