package screen_test

import (
	"testing"

	"github.com/waymark/waymark/internal/screen"
)

func TestCountsAndClocksLeaveATextTheSame(t *testing.T) {
	for _, pair := range [][2]string{
		{"1 open issue", "12 open issues"},
		{"Inbox (3)", "Inbox"},
		{"Good morning, 9:41 am", "Good evening, 8:02 pm"},
		{"Monday 3 March 2031", "Friday 28 June 2030"},
		{"共3条记录", "共120条记录"},
	} {
		if one, other := screen.Steady(pair[0]), screen.Steady(pair[1]); one != other {
			t.Errorf("%q gives %q and %q", pair, one, other)
		}
	}
	if screen.Steady("Orders") == screen.Steady("Users") {
		t.Error("words should count")
	}
}

func TestRoutes(t *testing.T) {
	routes := screen.Routes{"/products/*"}
	for address, want := range map[string]string{
		"http://a.test":                               "/",
		"http://a.test/users/17/?tab=2#top":           "/users/*",
		"http://a.test/calendar/2031-03-04":           "/calendar/*",
		"http://a.test/commit/eb2cbad":                "/commit/*",
		"http://a.test/api/v2":                        "/api/v2",
		"http://a.test/#/orders/5?x=1":                "/#/orders/*",
		"http://a.test/products/misty-garden/reviews": "/products/*/reviews",
		"http://a.test/products/new":                  "/products/new",
		"http://a.test/products":                      "/products",
	} {
		if got := routes.Of(screen.PathOf(address)); got != want {
			t.Errorf("%s has the route %s, want %s", address, got, want)
		}
	}
}
