package healtest_test

import (
	"fmt"
	"strings"
	"testing"
)

// turned has a page go from one value to another, wherever it has X.
func turned(name, page, before, after, step string, want expectation) scenario {
	return scenario{name: name, before: strings.ReplaceAll(page, "X", before), after: strings.ReplaceAll(page, "X", after), step: step, want: want}
}

func TestRefusesOutsideOfItsScope(t *testing.T) {
	const order = `<table><tr data-testid="order-X"><td>X</td><td><button id="refund-X" truth="X">Refund</button></td></tr></table>`
	const address = `<form><fieldset><legend>X</legend><label>Street <input name="street" truth="it"></label></fieldset></form>`
	const street = `fill: {label: Street, value: text, within: {role: group, name: Billing address}}`
	const dialog = `<h1>Files</h1><div role="dialog" aria-label="X"><button id="ok" truth="it">OK</button></div>`
	const inDialog = `click: {role: button, name: OK, within: {role: dialog, name: Delete file}}`
	const login = `<main><h1>Welcome</h1><form id="X"><label>Email <input></label><button truth="it">Go</button></form></main>`
	check(t, []scenario{
		turned("the only row, by its test id", order, "17", "18", `click: {text: Refund, within: {testid: order-17}}`, refusal),
		turned("the only row, by the id", order, "17", "18", `click: {css: "#refund-17"}`, refusal),
		turned("the only row, by a long id", order, "1017", "1018", `click: {css: "#refund-1017"}`, refusal),
		turned("a number that is not shown", `<button id="refund-X" truth="X">Refund</button>`, "17", "18", `click: {css: "#refund-17"}`, refusal),
		turned("another card", `<div data-testid="X"><h2>X</h2><button truth="X">Buy</button></div>`, "tea", "coffee", `click: {text: Buy, within: {testid: tea}}`, refusal),
		turned("another card, with no heading", `<div data-testid="X">X <button truth="X">Buy</button></div>`, "tea", "coffee", `click: {text: Buy, within: {testid: tea}}`, refusal),
		turned("another dialog", dialog, "Delete file", "Delete account", inDialog, refusal),
		turned("another group", address, "Billing address", "Shipping address", street, refusal),
		turned("another section", `<section><h2>X</h2><button id="X-del" truth="X">Delete</button></section>`, "Draft", "Account", `click: {css: "#Draft-del"}`, refusal),
		turned("the section that its id named", `<h2>X</h2><button id="save-X" truth="X">Save</button>`, "billing", "security", `click: {css: "#save-billing"}`, refusal),
		{
			name: "a new section", step: `click: Save changes`, want: refusal,
			before: `<section><h2>Profile</h2><button>Save changes</button></section>`,
			after:  `<section><h2>Profile</h2></section><aside><h2>Notes</h2><button truth="notes">Save</button></aside>`,
		},
		{
			name: "no dialog", step: `click: {role: button, name: Save, within: {role: dialog}}`, want: refusal,
			before: `<div role="dialog"><button>Save</button></div>`, after: `<main><button truth="page">Save</button></main>`,
		},
		{
			name: "another page", step: `fill: {css: "#profile-email", value: text}`, want: refusal,
			before: `<h1>Profile</h1><label>Name <input></label><label>Email <input id="profile-email" name="email"></label><button>Save</button>`,
			after:  `<h1>Sign in</h1><label>Email <input name="email" truth="other"></label><label>Password <input type="password"></label><button>Sign in</button>`,
		},

		turned("the dialog in other words", dialog, "Delete file", "Remove this file?", inDialog, healTo("it")),
		turned("the group in other words", address, "Billing address", "Billing details", street, healTo("it")),
		turned("a renamed container", login, "login-form", "auth", `click: {text: Go, within: {css: "#login-form"}}`, healTo("it")),
		{
			name: "a scope by position follows its row", before: table(people, deleteCells), after: table(append([]string{"Barbara Liskov"}, people...), deleteCells),
			step: `click: {text: Delete, within: {css: "tr:nth-child(2)"}}`, want: healTo("Grace Hopper"),
		},
		{
			name: "a test id from a variable", vars: "who: ada", step: `click: {testid: "del-${who}"}`, want: refusal,
			before: form(`<button data-testid="del-ada">Delete</button>`), after: form(`<button data-testid="del-ada-2" truth="other">Delete</button>`),
		},
	})
}

func TestASelectorThatNamesItsElementOutlastsItsRowsText(t *testing.T) {
	users := func(first int) string {
		const row = `<tr><td>U-%d</td><td>%s</td><td><button id="edit-%[2]s" truth="%[2]s">Edit</button></td></tr>`
		return "<table>" + fmt.Sprintf(row, first, "Ada") + fmt.Sprintf(row, first+1, "Grace") + "</table>"
	}
	const orders = `<table><tr><td>X</td><td>Bob</td><td><a href="#" truth="Bob">View</a></td></tr><tr><td>A-9</td><td>Ada</td><td><a href="#">View</a></td></tr></table>`
	check(t, []scenario{
		turned("a row that it quotes", orders, "A-17", "A-18", `click: {xpath: "//tr[td='Bob']//a"}`, matchOf("Bob")),
		turned("a status", orders, "Pending", "Paid", `click: {css: "tr:first-child a"}`, matchOf("Bob")),
		turned("a reading of the first row", orders, "A-17", "A-18", `assert: {css: "tr:first-child td:nth-child(2)", hasText: Bob}`, matchOf("")),
		{name: "other numbers", before: users(1), after: users(4), step: `click: {css: "#edit-Grace"}`, want: matchOf("Grace")},
		turned("a value", `<table><tr><td>Order X</td><td id="status">Paid</td></tr></table>`, "A-17", "A-18", `extract: {css: "#status", saveAs: status}`, matchOf("")),
		turned("another user", `<ul><li>Signed in as X <button id="logout" truth="it">Log out</button></li></ul>`, "Ada", "Bob", `click: {css: "#logout"}`, matchOf("it")),
		turned("a toast", `<ul><li>Order X placed <button class="close" truth="it">×</button></li></ul>`, "A-17", "A-18", `click: {css: .close}`, matchOf("it")),
		turned("a random reference", `<table><tr><td>X</td><td>Tea</td><td><button truth="it">Open</button></td></tr></table>`, "9f3a7c1e", "b2d4e6a8", `click: {css: "tr:first-child button"}`, matchOf("it")),
		turned("a class that deletes does not", `<ul><li>X <button class="delete" truth="X">Delete</button></li></ul>`, "Ada", "Bob", `click: {css: .delete}`, refusal),
		turned("another word for going ahead", form(`<button id="submit" truth="it">X</button>`), "Submit", "Save", `click: {css: "#submit"}`, matchOf("it")),
	})
}
