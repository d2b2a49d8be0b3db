//go:build linux

package recordtest_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var seeds = 12

// In a move, «a|b» stands for one of its choices.
var (
	choices = regexp.MustCompile(`«(.*?)»`)
	moves   = []string{
		`await write("«#title|#owner|#details|#coupon|[contenteditable]»", "«tea|Green tea|007|no|a: #1|ünï»")`,
		`await write("«#title|#owner»", "«oak|ash»"); await press("«Enter|Tab|Backspace|Home»"); await type("«|x|y z»")`,
		`await click("«#title|#owner|#details»"); await press("End"); await «type|paste»("« and more|2»")`,
		`await click("«#title|#details»"); await press("End"); await compose("に", "«日本|二»")`,
		`await click("«#title|#owner|#details»"); await press("Control+A", "Delete")`,
		`await click(role("button", "«Count|Save|Apply|Publish»"))`,
		`await click("text=«Urgent|Shared|Monday|Friday»")`,
		`await click("label[for=size]"); await press("«ArrowDown|ArrowUp|End|Home»")`,
		`await hover("text=Tools"); await click("text=«Sort|Merge»"); await page.mouse.move(900, 5)`,
		`{ const row = page.locator("tr:has-text('«Ada|Grace|Edsger»')"); await hover(row.locator("td").first()); await click(row.locator("button")) }`,
		`await hover("«text=Tools|text=Grace|#title»"); await page.mouse.move(900, 5)`,
		`await dblclick("text=Drawing.svg")`,
		`await click("text=Drawing.svg", {button: "right"})`,
		`answer(«true|false»); await click("text=Reset")`,
		`answer(«"Urgent job"|false»); await click("text=Label")`,
		`await click("«#title|#details»"); await press("Control+k")`,
		`{ const card = "#«sand|paint»"; await drag(card, await point("section:not(:has(" + card + "))", 0.5, 0.8)) }`,
		`{ const chat = page.frameLocator("iframe"); await write(chat.locator("input"), "«hi|on my way»"); await click(chat.locator("button")) }`,
		`await Promise.all([page.waitForEvent("load"), click("text=«List|Grid»")])`,
		`await page.reload()`,
		`{ const first = page; await turnTo(await opens("text=Note")); await click("button"); await page.close(); await turnTo(first) }`,
	}
)

func TestRandomSequences(t *testing.T) {
	set := readSet(t, "testdata/random.txtar")
	for seed := 1; seed <= seeds; seed++ {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			var script strings.Builder
			for range 12 {
				script.WriteString(choices.ReplaceAllStringFunc(moves[random.IntN(len(moves))], func(choice string) string {
					options := strings.Split(strings.Trim(choice, "«»"), "|")
					return options[random.IntN(len(options))]
				}) + ";\n")
			}
			script.WriteString(`await click("text=Save");`)
			t.Logf("the person does\n%s", &script)
			trip{page: "/index.html", script: script.String(), expect: expectations{"causes": {"reply save"}}}.run(t, newDesk(t, servePages(t, set)))
		})
	}
}
