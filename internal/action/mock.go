package action

import (
	"cmp"
	"context"
	"encoding/json"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/har"
	"github.com/waymark/waymark/internal/vars"
)

var _ = define[mock]("mock", "Answers the page's requests in the server's place, from this step on. A later mock comes first.")

type mock struct {
	URL     *driver.TextMatch `json:"url" doc:"The addresses to answer. * stands for anything, and one without a query takes any."`
	Method  string            `json:"method" doc:"Only this method."`
	Status  int               `json:"status" min:"100" max:"599" doc:"200 by default."`
	Headers map[string]string `json:"headers" doc:"The response's headers."`
	JSON    *any              `json:"json" doc:"A body of JSON."`
	Body    *string           `json:"body" file:"blank" doc:"A body of text."`
	File    string            `json:"file" file:"path" doc:"A body from a file."`
	Delay   time.Duration     `json:"delay" doc:"How long to hold the answer back."`
	Abort   bool              `json:"abort" doc:"Fails the request, as a broken connection would."`
	HAR     string            `json:"har" file:"path" doc:"Answers from a HAR file. With url, a request that it lacks fails; without, that goes to the server."`
	Times   int               `json:"times" min:"1" doc:"Answers only so many requests."`
}

func (m *mock) Validate() error {
	switch {
	case m.URL == nil && m.HAR == "":
		return invalid(`"mock" needs "url"`).WithHint("add it, as in url: /api/items")
	case countTrue(m.JSON != nil, m.Body != nil, m.File != "", m.Abort, m.HAR != "") > 1:
		return invalid("these keys contradict each other").WithHint("use one of json, body, file, abort and har")
	default:
		return nil
	}
}

func (m *mock) Check(outline *Outline) error {
	outline.checkPattern(m.URL)
	return joined(outline.checkFile(m.File), outline.checkFile(m.HAR))
}

func (*mock) LooksAtOnce() bool { return false }

func (m *mock) Run(ctx context.Context, env *Env) error {
	page, err := capability[driver.Networker](env, "mock requests")
	if err != nil {
		return err
	}
	addresses, err := newPattern(m.URL, env.BaseURL)
	if err != nil {
		return err
	}
	answer, err := m.answerer(env)
	if err != nil {
		return err
	}
	answered := 0
	return page.AddRoute(ctx, driver.Route{
		Prefix: addresses.prefix,
		Takes: func(method, url string) bool {
			return (m.Times == 0 || answered < m.Times) && methodFits(m.Method, method) && addresses.fits(url)
		},
		Answer: func(request driver.Request) *driver.Response {
			answered++
			return answer(request)
		},
	})
}

func (m *mock) answerer(env *Env) (func(driver.Request) *driver.Response, error) {
	if m.HAR == "" {
		response, err := m.response(env)
		return func(driver.Request) *driver.Response { return response }, err
	}
	archive, err := har.Read(env.path(m.HAR))
	if err != nil {
		return nil, err
	}
	player := archive.Player()
	return func(request driver.Request) *driver.Response {
		recorded, found := player.Answer(request.Method, request.URL, request.Body)
		if !found && m.URL == nil {
			return nil
		}
		return &driver.Response{Status: recorded.Status, Header: recorded.Header, Body: recorded.Body, Delay: m.Delay, Abort: !found || recorded.Failed}
	}, nil
}

func (m *mock) response(env *Env) (*driver.Response, error) {
	response := &driver.Response{Status: cmp.Or(m.Status, http.StatusOK), Header: http.Header{}, Delay: m.Delay, Abort: m.Abort}
	var kind string
	var err error
	switch {
	case m.JSON != nil:
		kind = "application/json"
		response.Body, err = json.Marshal(vars.Data(*m.JSON))
	case m.Body != nil:
		response.Body = []byte(*m.Body)
	case m.File != "":
		kind = mime.TypeByExtension(filepath.Ext(m.File))
		response.Body, err = os.ReadFile(env.path(m.File))
	}
	if err != nil {
		return nil, diag.New(diag.File, "cannot read the body: %v", err)
	}
	response.Header.Set("Content-Type", cmp.Or(kind, http.DetectContentType(response.Body)))
	for name, value := range m.Headers {
		response.Header.Set(name, value)
	}
	return response, nil
}
