package explore

import (
	"regexp"
	"testing"

	"github.com/waymark/waymark/internal/driver"
)

const site = "https://app.test"

func TestRefusals(t *testing.T) {
	policy := Policy{URL: site + "/", Allow: []*regexp.Regexp{regexp.MustCompile("Reset filters")}, Deny: []*regexp.Regexp{regexp.MustCompile("^/reports")}}
	const destructive, signsOut = "it looks destructive", "it looks as if it signs out"
	for _, each := range []struct{ caption, href, want string }{
		{"Delete", "", destructive},
		{"Pay now", "", destructive},
		{"Cancel my subscription", "", destructive},
		{"删除项目", site + "/op1", destructive},
		{"立即支付", "", destructive},
		{"×", site + "/users/3/delete", destructive},
		{"Log out", site + "/bye", signsOut},
		{"退出", "", signsOut},
		{"Ada", site + "/auth/sign_out", signsOut},
		{"Cancel", "", ""},
		{"Payments", site + "/payments", ""},
		{"Deleted items", site + "/deleted", ""},
		{"Send the invoice to Ada by Friday", site + "/tasks/3", ""},
		{"Reset filters", "", ""},
		{"Monthly", site + "/reports/monthly", "it matches --deny"},
		{"Docs", "https://app.test.example/", "it leaves the origin"},
		{"Docs", "http://app.test/", "it leaves the origin"},
	} {
		if got := policy.refusal(each.caption, each.href); got != each.want {
			t.Errorf("%q at %q: %q, want %q", each.caption, each.href, got, each.want)
		}
	}
}

func TestTheGuardLetsOnlyReadsThrough(t *testing.T) {
	guard := Policy{URL: site + "/"}.Guard()
	for _, each := range []struct {
		method, path, body string
		lets               bool
	}{
		{"GET", "/users", "", true},
		{"GET", "/graphql?query=mutation%7Bwipe%7D", "", false},
		{"DELETE", "/users/1", "", false},
		{"GET", "/api/notes/delete?id=1", "", false},
		{"GET", "/admin.php?action=delete&id=1", "", false},
		{"GET", "/logout.php", "", false},
		{"GET", "/icons/delete.svg", "", true},
		{"GET", "/search?q=delete", "", true},
		{"PUT", "/graphql", `{"query": "{ users { id } }"}`, false},
		{"POST", "/graphql", `{"query": "{ users { id } }"}`, true},
		{"POST", "/graphql", `{"query": "# all\nquery Q { find(text: \"a mutation \") { id } }"}`, true},
		{"POST", "/graphql", `[{"query": "query { a }"}, {"query": "query { b }"}]`, true},
		{"POST", "/graphql", `[{"query": "query { a }"}, {"query": "mutation { b }"}]`, false},
		{"POST", "/graphql", `{"query": "query A { a }mutation B { b }", "operationName": "B"}`, false},
		{"POST", "/graphql", `{"extensions": {"persistedQuery": {"sha256Hash": "ab"}}}`, false},
		{"POST", "/saved-searches", `{"query": "query letters"}`, false},
		{"POST", "/graphql", `[]`, false},
		{"POST", "/form", "query=%7Ba%7D", false},
	} {
		if got := guard.Lets(driver.Request{Method: each.method, URL: site + each.path, Body: each.body}, false); got != each.lets {
			t.Errorf("%s %s %s: let through is %v", each.method, each.path, each.body, got)
		}
	}
	if (Policy{URL: site, Write: true}).Guard().Lets(driver.Request{Method: "DELETE", URL: site + "/users/1"}, false) {
		t.Error("writing should not delete")
	}
	elsewhere := driver.Request{Method: "GET", URL: "https://other.test/"}
	if guard.Lets(elsewhere, true) || !guard.Lets(elsewhere, false) {
		t.Error("another origin should give scripts and pictures, and no pages")
	}
}
