package healtest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark"
)

type target struct{ truth, step string }

var pages = []struct {
	name    string
	targets []target
}{
	{"account", []target{
		{"email", `fill: {label: Email, value: a@example.test}`},
		{"password", `fill: {css: "#password", value: words}`},
		{"remember", `click: {role: checkbox, name: Remember me}`},
		{"sign-in", `click: {role: button, name: Sign in}`},
		{"forgot", `click: {text: "Forgot password?"}`},
		{"display-name", `fill: {css: "#display-name", value: Ada}`},
		{"phone", `fill: {label: Phone, value: "555"}`},
		{"news", `click: {role: checkbox, nth: 3}`},
		{"cancel", `click: {xpath: "/html/body/main/section[2]/form/div[2]/button[1]"}`},
		{"save", `click: {css: .settings .btn-primary}`},
	}},
	{"members", []target{
		{"search", `fill: {placeholder: Search members, value: a}`},
		{"invite", `click: {css: "#invite"}`},
		{"export", `click: Export CSV`},
		{"refresh", `click: {role: button, name: Refresh}`},
		{"edit-grace", `click: {role: button, name: Edit, within: {role: row, text: {contains: Grace Hopper}}}`},
		{"delete-alan", `click: {role: button, name: Delete, within: {role: row, text: {contains: Alan Turing}}}`},
		{"key-edsger", `click: {xpath: "//tbody/tr[4]/td[5]/div/button[2]"}`},
		{"edit-barbara", `click: {css: "tbody tr:nth-child(5) .edit"}`},
		{"select-grace", `click: {role: checkbox, nth: 2}`},
		{"next", `click: {role: link, name: Next}`},
	}},
	{"shop", []target{
		{"pricing", `click: {role: link, name: Pricing}`},
		{"docs", `click: {css: ".navbar li:nth-child(4) > a"}`},
		{"search", `fill: {placeholder: Search, value: tea}`},
		{"bell", `click: {role: button, name: Notifications}`},
		{"cart", `click: {css: "#cart"}`},
		{"add-earl-grey", `click: {role: button, name: Add to cart, within: {role: article, text: {contains: Earl Grey}}}`},
		{"add-rooibos", `click: {text: Add to cart, nth: 3}`},
		{"details-sencha", `click: {xpath: "//main/div/article[1]/div/a"}`},
		{"favourite-darjeeling", `click: {css: ".card:last-child .favourite"}`},
		{"privacy", `click: Privacy`},
	}},
	{"dialog", []target{
		{"name", `fill: {label: Project name, value: Mercury}`},
		{"description", `fill: {css: .modal textarea, value: First}`},
		{"due", `fill: {xpath: "//*[@id='due']", value: soon}`},
		{"public", `click: {role: radio, name: Public}`},
		{"help", `click: {text: Learn more}`},
		{"close", `click: {role: button, name: Close}`},
		{"cancel", `click: {css: ".modal .actions > button:first-child"}`},
		{"create", `click: {role: button, name: Create, within: {role: dialog}}`},
	}},
}

// mutations are those of testdata/mutate.js, in the order to apply them: restyle takes the classes that others go by.
var mutations = []string{"reorder", "wrap", "translate", "rename", "ids", "restyle"}

// redesigns gives each mutation alone, and then combinations of two, three and four.
func redesigns(seed uint64) (all [][]string) {
	for _, mutation := range mutations {
		all = append(all, []string{mutation})
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for size := 2; size <= 4; size++ {
		var combination []string
		for _, index := range slices.Sorted(slices.Values(random.Perm(len(mutations))[:size])) {
			combination = append(combination, mutations[index])
		}
		all = append(all, combination)
	}
	return all
}

type counts struct{ right, healed, wrong, refused int }

func (c counts) String() string {
	return fmt.Sprintf("%d right (%d of them healed), %d wrong, %d refused", c.right, c.healed, c.wrong, c.refused)
}

func (c *counts) add(o outcome, truth string) {
	switch {
	case o.Status == waymark.Failed && o.touched == "":
		c.refused++
	case o.touched != truth:
		c.wrong++
	default:
		c.right++
		c.healed += min(len(o.Heals), 1)
	}
}

func TestSeededMutationsHealRightly(t *testing.T) {
	var changes []change
	var targets [][]target
	var kinds []string
	for i, page := range pages {
		html := testdata(t, page.name+".html")
		for _, redesign := range redesigns(uint64(i)) {
			seed := len(changes) + 1
			c := change{
				name:   fmt.Sprintf("%s, %s, seed %d", page.name, strings.Join(redesign, "+"), seed),
				before: html,
				after:  html + fmt.Sprintf(`<script src="/mutate.js"></script><script>mutate(%q.split(" "), %d)</script>`, strings.Join(redesign, " "), seed),
			}
			for _, target := range page.targets {
				c.steps = append(c.steps, target.step)
			}
			kind := "combined"
			if len(redesign) == 1 {
				kind = redesign[0]
			}
			changes, targets, kinds = append(changes, c), append(targets, page.targets), append(kinds, kind)
		}
	}

	before, after := play(t, changes)
	var total counts
	byKind := map[string]counts{}
	for i, c := range changes {
		ofKind := byKind[kinds[i]]
		for j, target := range targets[i] {
			if before[i][j].touched != target.truth {
				t.Fatalf("%s: before the change, %s acts on %q, not %q", c.name, target.step, before[i][j].touched, target.truth)
			}
			got := after[i][j]
			total.add(got, target.truth)
			ofKind.add(got, target.truth)
			if got.touched != target.truth {
				t.Logf("%s: {%s} should act on %q: %v", c.name, target.step, target.truth, got)
			}
		}
		byKind[kinds[i]] = ofKind
	}
	for _, kind := range append(slices.Clone(mutations), "combined") {
		t.Logf("%s: %v", kind, byKind[kind])
		if ofKind := byKind[kind]; ofKind.healed+ofKind.wrong+ofKind.refused == 0 {
			t.Errorf("%s broke no locator", kind)
		}
	}
	share := 100 * float64(total.right) / float64(total.right+total.wrong+total.refused)
	t.Logf("in all: %v; %.1f%% right", total, share)
	if share < 97 || total.wrong > 0 {
		t.Errorf("%.1f%% right and %d wrong, want at least 97%% and none", share, total.wrong)
	}
}
