package demo

import (
	"bytes"
	"html/template"
	"net/http"
)

// statusFormRefused is not an error status: the browser would log one to the console, and a flow that expects the
// refusal should leave a clean report.
const statusFormRefused = http.StatusOK

// templates holds each page of the templates folder, joined with the layout, by name.
type templates map[string]*template.Template

func parseTemplates() templates {
	parsed := templates{}
	for _, page := range []string{"shop", "sign-in", "cart", "checkout", "thanks", "not-found"} {
		parsed[page] = template.Must(template.ParseFS(embedded, "templates/layout.html", "templates/"+page+".html"))
	}
	return parsed
}

type layout struct {
	Page       string
	SignedInAs string
	CartCount  int
	Content    any
}

func (s *shop) renderPage(w http.ResponseWriter, r *http.Request, status int, page string, content any) {
	data := layout{Page: page, CartCount: s.visits.get(r).cart.Count(), Content: content}
	if s.isSignedIn(r) {
		data.SignedInAs = demoAccount.Email
	}
	render(w, status, s.templates[page], data)
}

// renderFragment sends one part of a page, for the page's script to put in place.
func (s *shop) renderFragment(w http.ResponseWriter, page, fragment string, data any) {
	render(w, http.StatusOK, s.templates[page].Lookup(fragment), data)
}

func render(w http.ResponseWriter, status int, view *template.Template, data any) {
	var html bytes.Buffer
	if err := view.Execute(&html, data); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // It fails only once the browser has gone.
}

func (s *shop) showNotFound(w http.ResponseWriter, r *http.Request) {
	s.renderPage(w, r, http.StatusNotFound, "not-found", nil)
}
