package healtest_test

import (
	"fmt"
	"testing"
)

// recaptioned has a button, whose attributes stay, go from one caption to another.
func recaptioned(attributes, before, after string, want expectation) scenario {
	page := func(caption string) string {
		return form(fmt.Sprintf(`<button %s class="btn" truth="it">%s</button>`, attributes, caption))
	}
	return scenario{
		name: fmt.Sprintf("%s became %s %s", before, after, attributes), before: page(before), after: page(after),
		step: fmt.Sprintf("click: {role: button, name: %q}", before), want: want,
	}
}

func TestRefusesWordsThatChangeWhatItDoes(t *testing.T) {
	var scenarios []scenario
	for _, captions := range [][2]string{
		{"Delete", "Delete account"},
		{"Cancel", "Cancel subscription"},
		{"Cancel order", "Cancel"},
		{"Close", "Close article"},
		{"Save", "Save and publish"},
		{"Save", "Save search"},
		{"Delete all", "Delete"},
		{"Pay", "Pay later"},
		{"Send", "Send test email"},
		{"Confirm", "Confirm deletion"},
		{"Sign in", "Sign in with Google"},
		{"Löschen", "Alle löschen"},
		{"Green tea", "Green tea ice cream"},
		{"Transfer $10", "Transfer $1000"},
		{"Invoice 1001", "Invoice 1002"},
	} {
		scenarios = append(scenarios, recaptioned("", captions[0], captions[1], refusal))
	}
	for _, captions := range [][2]string{
		{"Confirm", "Cancel"},
		{"Upgrade", "Downgrade"},
		{"Upvote", "Downvote"},
		{"Mark as read", "Mark as unread"},
		{"Turn alerts on", "Turn alerts off"},
		{"Save", "Don't save"},
		{"Save", "Save and delete"},
		{"Delete comment", "Delete account"},
		{"Continue", "Delete"},
		{"Pay $10", "Pay $1000"},
		{"Move up", "Move down"},
		{"Save", "Save and publish"},
		{"Add to cart", "Add to wishlist"},
		{"Mark as paid", "Mark as overdue"},
		{"Genehmigen", "Ablehnen"},
	} {
		scenarios = append(scenarios, recaptioned(`id="go"`, captions[0], captions[1], refusal))
	}
	check(t, scenarios)
}

func TestHealsWordsThatMeanTheSame(t *testing.T) {
	var scenarios []scenario
	for _, each := range [][3]string{
		{"", "Save", "Save changes"},
		{"", "Delete", "Delete article"},
		{"", "Export", "Export CSV"},
		{"", "Close", "Close dialog"},
		{"", "Checkout", "Proceed to checkout"},
		{"", "Get started", "Start now"},
		{"", "Inbox (3)", "Inbox (5)"},
		{"", "Save changes", "Save settings"},
		{"", "Delete", "Yes, delete"},
		{"", "Delete", "🗑️"},
		{"", "Load more", "Show more"},
		{"", "Place order", "Complete purchase"},
		{"", "Save", "Speichern"},
		{`id="go"`, "Submit", "Save"},
		{`id="go"`, "Sign in", "Continue"},
		{`data-testid="go"`, "Submit order", "Place order"},
		{`type="submit"`, "Submit order", "Place order"},
	} {
		scenarios = append(scenarios, recaptioned(each[0], each[1], each[2], healTo("it")))
	}
	check(t, scenarios)
}

func TestAFieldThatSaysMore(t *testing.T) {
	relabelled := func(before, after, attributesBefore, attributesAfter string, want expectation) scenario {
		page := func(label, attributes string) string {
			return fmt.Sprintf(`<main><h1>Join</h1><form><label>%s <input %s truth="it"></label><button>Join</button></form></main>`, label, attributes)
		}
		return scenario{
			name: before + " became " + after, before: page(before, attributesBefore), after: page(after, attributesAfter),
			step: fmt.Sprintf("fill: {label: %s, value: text}", before), want: want,
		}
	}
	check(t, []scenario{
		relabelled("Password", "Confirm password", `type="password"`, `type="password"`, refusal),
		relabelled("Email", "Manager email", `name="email"`, `name="manager_email"`, refusal),
		relabelled("Name", "Company name", `name="name"`, `name="company"`, refusal),
		relabelled("Email", "Recovery email", "", "", refusal),
		relabelled("Email", "Email address", `name="email"`, `name="login"`, healTo("it")),
		relabelled("Email", "Work address", `type="email"`, `type="email"`, healTo("it")),
		{
			name: "split in two", step: `fill: {label: Email, value: text}`, want: refusalListing("Work email", "Home email"),
			before: form(`<label>Email <input></label>`), after: form(`<label>Work email <input></label><label>Home email <input></label>`),
		},
		{
			name: "another number", step: `click: {role: radio, name: 1 month}`, want: refusal,
			before: form(`<label><input type="radio" name="term" value="1" truth="it">1 month</label>`),
			after:  form(`<label><input type="radio" name="term" value="12" truth="it">12 months</label>`),
		},
	})
}

func TestACheckDoesNotHealOntoItsOpposite(t *testing.T) {
	page := func(html string) string { return "<main><h1>Order</h1>" + html + `<a href="/">Home</a></main>` }
	changed := func(name, step, before, after string, want expectation) scenario {
		return scenario{name: name, step: step, before: page(before), after: page(after), want: want}
	}
	const total = `extract: {css: "#total", saveAs: total}`
	check(t, []scenario{
		changed("a denial", `extract: {role: alert, text: Saved, saveAs: said}`, `<p role="alert">Saved</p>`, `<p role="alert">Not saved</p>`, refusal),
		changed("a denial, same id", `assert: {text: Payment successful, hasText: {contains: Payment}}`,
			`<h2 id="result">Payment successful</h2>`, `<h2 id="result">Payment not successful</h2>`, refusal),
		changed("an error for a success", `extract: {css: .success, saveAs: said}`, `<p class="note success">A-17</p>`, `<p class="note error">Sorry</p>`, refusal),
		changed("another total", total, `<p>Total <b id="total">$42</b></p>`, `<p>Tax total <b id="tax-total">$2</b></p>`, refusal),
		changed("the same total", total, `<p>Total <b id="total">$42</b></p>`, `<p>Total <b id="order-total">$44</b></p>`, healTo("")),
		changed("the state of another button", `assert: {role: button, name: Delete, enabled: false}`,
			`<button disabled>Delete</button>`, `<button disabled>Delete account</button>`, refusal),
	})
}

func TestATranslationHidesNoOtherDeed(t *testing.T) {
	const inGerman = `<script>document.documentElement.lang = "de"</script>`
	page := func(home, buttons string) string {
		return `<main><a href="/">` + home + `</a><div>` + buttons + `</div></main>`
	}
	before, step := page("Home", `<button class="btn" truth="it">Archive</button>`), "click: Archive"
	check(t, []scenario{
		{name: "the same", before: before, step: step, want: healTo("it"), after: page("Start", `<button class="btn" truth="it">Archivieren</button>`) + inGerman},
		{
			name: "the class of another deed", step: "click: Approve", want: refusal,
			before: page("Home", `<button class="approve">Approve</button>`), after: page("Start", `<button class="reject" truth="it">Nein danke</button>`) + inGerman,
		},
		{
			name: "fields in another order", step: `fill: {label: First name, value: Ada}`, want: healTo("first"),
			before: page("Home", `<label>First name <input></label><label>Last name <input></label>`),
			after:  page("Start", `<label>Nachname <input truth="last"></label><label>Vorname <input truth="first"></label>`) + inGerman,
		},
		{name: "deleting", before: before, step: step, want: refusal, after: page("Start", `<button class="btn" truth="it">Konto löschen</button>`) + inGerman},
		{
			name: "other controls", before: before, step: step, want: refusal,
			after: page("Start", `<button class="btn" truth="it">Kündigen</button><input aria-label="Grund">`) + inGerman,
		},
	})
}
