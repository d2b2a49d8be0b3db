package action

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

var _ = define[httpRequest]("http", "Makes a request beside the page, with its cookies. Mocks do not answer it.")

const largestBody = 64 << 20

type httpRequest struct {
	aside
	URL     string                    `json:"url" file:"short,required" doc:"The address."`
	Method  string                    `json:"method" doc:"GET by default, or POST with a body."`
	Headers map[string]string         `json:"headers" doc:"The request's headers."`
	JSON    *any                      `json:"json" doc:"A body of JSON."`
	Form    []yamlfile.Pair[[]string] `json:"form" file:"pairs" doc:"A body of form fields."`
	Body    *string                   `json:"body" file:"blank" doc:"A body of text."`
	Status  []int                     `json:"status" min:"100" max:"599" doc:"The status to expect, or a list of them. Without it, one from 400 fails."`
	Saving
}

func (h *httpRequest) Validate() error {
	if countTrue(h.JSON != nil, h.Form != nil, h.Body != nil) > 1 {
		return invalid("a request has one body").WithHint("use one of json, form and body")
	}
	return nil
}

func (h *httpRequest) Check(outline *Outline) error {
	return joined(outline.checkAddress(h.URL), h.Saving.Check(outline))
}

func (h *httpRequest) Run(ctx context.Context, env *Env) error {
	address, err := env.BaseURL.Resolve(h.URL)
	if err != nil {
		return err
	}
	// Like a navigation, a request may well take longer than an element does to appear.
	late := diag.New(diag.Timeout, "%s did not answer within %v", address, env.NavigationTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, env.NavigationTimeout, late)
	defer cancel()
	request, err := h.request(ctx, env, address)
	if err != nil {
		return diag.New(diag.Invalid, "cannot make the request: %v", err)
	}
	response, body, err := h.send(env, request) //nolint:bodyclose // send has read and closed it.
	if urlError, ok := errors.AsType[*url.Error](err); ok {
		err = urlError.Err
	}
	if err != nil {
		return cmp.Or(context.Cause(ctx), error(diag.New(diag.Navigation, "%s %s failed: %v", request.Method, address, err)))
	}
	h.save(env, describeResponse(response, body))
	if slices.Contains(h.Status, response.StatusCode) || h.Status == nil && response.StatusCode < http.StatusBadRequest {
		return nil
	}
	failure := diag.New(diag.HTTPStatus, "%s %s answered %s", request.Method, address, response.Status)
	failure.Found = strings.Join(strings.Fields(string(body[:min(len(body), 1<<16)])), " ")
	return failure.WithHint("if that is expected, write status: %d", response.StatusCode)
}

func (h *httpRequest) request(ctx context.Context, env *Env, address string) (*http.Request, error) {
	body, kind, err := h.body()
	if err != nil {
		return nil, err
	}
	method := http.MethodGet
	if kind != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, strings.ToUpper(cmp.Or(h.Method, method)), address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	// A browser escapes what Go would send as it is.
	request.URL.RawQuery = escapeQuery(request.URL.RawQuery)
	use := env.Use()
	if kind != "" {
		request.Header.Set("Content-Type", kind)
	}
	if auth := use.HTTPAuth; auth != nil && cmp.Or(flow.BaseURL(auth.Origin), env.BaseURL).HasSameOrigin(flow.BaseURL(address)) {
		request.SetBasicAuth(auth.Username, auth.Password)
	}
	for _, headers := range []map[string]string{use.Headers, h.Headers} {
		for name, value := range headers {
			request.Header.Set(name, value)
		}
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	return request, nil
}

func escapeQuery(query string) string {
	var escaped strings.Builder
	for _, character := range query {
		if character <= ' ' || character > '~' || strings.ContainsRune(`"<>`, character) {
			escaped.WriteString(url.PathEscape(string(character)))
		} else {
			escaped.WriteRune(character)
		}
	}
	return escaped.String()
}

func (h *httpRequest) body() (data []byte, kind string, err error) {
	switch {
	case h.JSON != nil:
		data, err = json.Marshal(vars.Data(*h.JSON))
		return data, "application/json", err
	case h.Form != nil:
		form := url.Values{}
		for _, each := range h.Form {
			form[each.Key] = each.Value
		}
		return []byte(form.Encode()), "application/x-www-form-urlencoded", nil
	case h.Body != nil:
		return []byte(*h.Body), "text/plain; charset=utf-8", nil
	default:
		return nil, "", nil
	}
}

func (h *httpRequest) send(env *Env, request *http.Request) (*http.Response, []byte, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DisableKeepAlives = true
	if proxy, _ := url.Parse(string(env.Use().Proxy)); proxy.Host != "" { // Validated when it was decoded.
		transport.Proxy = http.ProxyURL(proxy)
	}
	client := &http.Client{Transport: transport}
	if page, ok := env.Page.(driver.Networker); ok {
		client.Transport = sharingCookies{transport, page}
	}
	// Whoever expects a redirect wants to see it.
	if slices.ContainsFunc(h.Status, func(status int) bool { return status/100 == 3 }) {
		client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, largestBody))
	return response, body, err
}

func describeResponse(response *http.Response, body []byte) map[string]any {
	headers := map[string]any{}
	for name, values := range response.Header {
		headers[strings.ToLower(name)] = strings.Join(values, ", ")
	}
	var content any = string(body)
	if strings.Contains(response.Header.Get("Content-Type"), "json") && json.Valid(body) {
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.UseNumber()
		_ = decoder.Decode(&content) // It is valid.
	}
	return map[string]any{"status": response.StatusCode, "headers": headers, "body": content}
}
