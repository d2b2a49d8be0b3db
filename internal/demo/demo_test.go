package demo

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func validAddress() url.Values {
	return url.Values{
		"name": {"Demo Customer"}, "street": {"1 Example Street"}, "postcode": {"01067"}, "city": {"Dresden"},
		"country": {"Germany"}, "delivery": {"Express"}, "gift-wrap": {"on"},
	}
}

func customerAtCheckout(t *testing.T) customer {
	t.Helper()
	c := newCustomer(t, startShop(t))
	c.signIn()
	c.add("green-tea", "2")
	c.get("/checkout").wantPage("/checkout").wantText("2 × Green tea", "€13.00")
	return c
}

func TestFlowsLieAtTheRoot(t *testing.T) {
	names, err := fs.Glob(Flows(), "*.flow.yaml")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %v, error %v", names, err)
	}
}

func TestEveryLinkAndAssetIsServedByTheShop(t *testing.T) {
	c := customerAtCheckout(t)
	reference := regexp.MustCompile(`(?:href|src)="([^"]*)"`)
	for _, page := range []string{"/", "/sign-in", "/cart", "/checkout"} {
		for _, match := range reference.FindAllStringSubmatch(c.get(page).wantStatus(http.StatusOK).body, -1) {
			c.get(match[1]).wantPage(match[1])
		}
	}
}

func TestUnknownAddresses(t *testing.T) {
	c := newCustomer(t, startShop(t))
	c.get("/coffee").wantStatus(http.StatusNotFound).wantText("Page not found")
	c.get("/teas/coffee").wantStatus(http.StatusNotFound)
	c.get("/templates/layout.html").wantStatus(http.StatusNotFound)
}

func TestSearch(t *testing.T) {
	c := newCustomer(t, startShop(t))
	for query, want := range map[string]string{
		"":             ">8 teas<",
		"HERBAL":       ">2 teas<",
		"china  green": ">1 tea<",
		"coffee":       `No tea matches "coffee".`,
	} {
		c.get("/shop?q="+url.QueryEscape(query)).wantText(want, "<html")
		c.get("/teas?q=" + url.QueryEscape(query)).wantText(want).wantNoText("<html")
	}
}

func TestTeaDetails(t *testing.T) {
	c := newCustomer(t, startShop(t))
	c.get("/teas/assam").wantText("Assam", "100 °C", "€5.40", "Add to cart")
	c.get("/teas/silver-needle").wantText("Sold out").wantNoText("Add to cart")
}

func TestSignInAndOut(t *testing.T) {
	c := newCustomer(t, startShop(t))
	c.get("/sign-in").wantText(demoAccount.Email, demoAccount.Password).wantNoText("Wrong")
	c.post("/sign-in", url.Values{"email": {demoAccount.Email}, "password": {"wrong"}}).
		wantPage("/sign-in").wantText("Wrong email or password.").wantNoText("Signed in as")
	c.signIn().wantPage("/shop").wantText("Signed in as " + demoAccount.Email)
	c.post("/sign-out", nil).wantNoText("Signed in as")
}

func TestSignInLeadsOnlyToTheShopsOwnPages(t *testing.T) {
	for next, want := range map[string]string{
		"/checkout":            "/checkout",
		"//example.test":       "/shop",
		`/\example.test`:       "/shop",
		"https://example.test": "/shop",
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/sign-in?next="+url.QueryEscape(next), nil)
		if got := readSignInForm(request).Next; got != want {
			t.Errorf("next=%s leads to %s, want %s", next, got, want)
		}
	}
}

func TestCart(t *testing.T) {
	c := newCustomer(t, startShop(t))
	c.add("assam", "1").wantText(`{"count": 1}`)
	c.add("rooibos", "1")
	c.add("assam", "2").wantText(`{"count": 4}`)
	c.get("/cart").wantText(`"cart-count">4<`, "€16.20", `"total">€21.00<`)
	c.post("/cart/remove", url.Values{"tea": {"assam"}}).wantPage("/cart").wantText("Rooibos").wantNoText("Assam")
	c.add("rooibos", "99").wantText(`{"count": 99}`)
	c.post("/cart/empty", nil).wantText("Your cart is empty.", `"cart-count">0<`)
}

func TestCartRefusesBadAdditions(t *testing.T) {
	c := newCustomer(t, startShop(t))
	c.add("coffee", "1").wantStatus(http.StatusNotFound)
	c.add("silver-needle", "1").wantStatus(http.StatusConflict)
	for _, quantity := range []string{"", "0", "-1", "100", "many"} {
		c.add("assam", quantity).wantStatus(http.StatusBadRequest)
	}
	c.get("/cart").wantText("Your cart is empty.")
}

func TestCustomersWhoShareASignInHaveACartEach(t *testing.T) {
	base := startShop(t)
	address, err := url.Parse(base)
	if err != nil {
		t.Fatal(err)
	}
	first := newCustomer(t, base)
	first.signIn()
	for _, quantity := range []string{"1", "2", "3", "4"} {
		t.Run(quantity, func(t *testing.T) {
			t.Parallel()
			c := newCustomer(t, base)
			c.client.Jar.SetCookies(address, first.client.Jar.Cookies(address))
			c.add("assam", quantity)
			c.get("/cart").wantText("Signed in as", `"cart-count">`+quantity+"<")
		})
	}
}

func TestCheckoutNeedsASignInAndACart(t *testing.T) {
	c := newCustomer(t, startShop(t))
	c.get("/checkout").wantPage("/sign-in").wantText(`name="next" value="/checkout"`)
	c.post("/checkout", validAddress()).wantPage("/sign-in")
	c.signIn()
	c.get("/checkout").wantPage("/cart")
	c.post("/checkout", validAddress()).wantPage("/cart")
}

func TestAFormSentTwiceMakesOneOrder(t *testing.T) {
	c := customerAtCheckout(t)
	for range 2 {
		c.post("/checkout", validAddress()).wantPage("/thanks").
			wantText(`"order-id">A-1<`, "01067 Dresden", "Gift wrap", `"total">€17.90<`, `"cart-count">0<`)
	}
}

func TestCheckoutNamesTheWrongFieldAndKeepsTheRest(t *testing.T) {
	c := customerAtCheckout(t)
	for _, wrong := range []struct{ field, value, message string }{
		{"name", " ", "Enter your full name."},
		{"street", "", "Enter your street and number."},
		{"postcode", "?", "Enter a postcode"},
		{"city", "", "Enter your city."},
		{"country", "Atlantis", "Choose your country."},
		{"delivery", "Pigeon", "Choose a kind of delivery."},
	} {
		form := validAddress()
		form.Set(wrong.field, wrong.value)
		page := c.post("/checkout", form).wantPage("/checkout").wantText(wrong.message, `name="gift-wrap" checked`)
		if count := strings.Count(page.body, `class="problem"`); count != 1 {
			t.Errorf("a wrong %s shows %d problems, want 1", wrong.field, count)
		}
	}
}

func TestTypedTextStaysText(t *testing.T) {
	const markup, escaped = `"><b>bold</b>`, "&lt;b&gt;bold"
	c := customerAtCheckout(t)
	complete := validAddress()
	complete.Set("name", markup)
	for _, page := range []response{
		c.get("/shop?q=" + url.QueryEscape(markup)),
		c.get("/teas?q=" + url.QueryEscape(markup)),
		c.post("/sign-in", url.Values{"email": {markup}}),
		c.post("/checkout", url.Values{"name": {markup}}),
		c.post("/checkout", complete),
	} {
		page.wantText(escaped).wantNoText("<b>")
	}
}
