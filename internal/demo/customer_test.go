package demo

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

// A customer is an HTTP client with cookies of its own.
type customer struct {
	t      *testing.T
	base   string
	client *http.Client
}

type response struct {
	t      *testing.T
	status int
	path   string // after redirects
	body   string
}

func startShop(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(Handler())
	t.Cleanup(server.Close)
	return server.URL
}

func newCustomer(t *testing.T, base string) customer {
	t.Helper()
	jar, err := cookiejar.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return customer{t: t, base: base, client: &http.Client{Jar: jar}}
}

func (c customer) get(path string) response {
	c.t.Helper()
	return c.send(http.MethodGet, path, nil)
}

func (c customer) post(path string, form url.Values) response {
	c.t.Helper()
	return c.send(http.MethodPost, path, form)
}

func (c customer) add(teaID, quantity string) response {
	c.t.Helper()
	return c.post("/cart/add", url.Values{"tea": {teaID}, "quantity": {quantity}})
}

func (c customer) signIn() response {
	c.t.Helper()
	return c.post("/sign-in", url.Values{"email": {demoAccount.Email}, "password": {demoAccount.Password}})
}

func (c customer) send(method, path string, form url.Values) response {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.base+path, strings.NewReader(form.Encode()))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer, err := c.client.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return response{t: c.t, status: answer.StatusCode, path: answer.Request.URL.Path, body: string(body)}
}

func (r response) wantStatus(status int) response {
	r.t.Helper()
	if r.status != status {
		r.t.Errorf("%s: status %d, want %d", r.path, r.status, status)
	}
	return r
}

func (r response) wantPage(path string) response {
	r.t.Helper()
	if r.path != path {
		r.t.Errorf("arrived at %s, want %s", r.path, path)
	}
	return r.wantStatus(http.StatusOK)
}

func (r response) wantText(texts ...string) response {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			r.t.Errorf("%s lacks %q:\n%s", r.path, text, r.body)
		}
	}
	return r
}

func (r response) wantNoText(text string) {
	r.t.Helper()
	if strings.Contains(r.body, text) {
		r.t.Errorf("%s has %q:\n%s", r.path, text, r.body)
	}
}
