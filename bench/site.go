package main

import (
	"embed"
	"encoding/json"
	"log"
	"net/http"
	"slices"
)

//go:embed pages
var pages embed.FS

type ticket struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
	State   string `json:"state"`
}

var tickets = []ticket{
	{"1", "Cannot reset the password", "Open"},
	{"2", "Invoice is missing", "Closed"},
	{"3", "Export is empty", "Open"},
	{"4", "Wrong time zone", "Open"},
	{"5", "Search is slow", "Closed"},
	{"6", "Logo is blurred", "Open"},
}

// lightSite serves the light pages and their API. It stores nothing, so every run finds it the same.
func lightSite() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{file}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, pages, "pages/"+r.PathValue("file"))
	})
	mux.HandleFunc("POST /api/session", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "signed-in", Path: "/", HttpOnly: true})
		writeJSON(w, map[string]string{"email": r.FormValue("email")})
	})
	mux.HandleFunc("GET /api/tickets", func(w http.ResponseWriter, r *http.Request) {
		state := r.FormValue("state")
		writeJSON(w, slices.DeleteFunc(slices.Clone(tickets), func(t ticket) bool { return state != "" && t.State != state }))
	})
	mux.HandleFunc("GET /api/tickets/{id}", func(w http.ResponseWriter, r *http.Request) {
		index := slices.IndexFunc(tickets, func(t ticket) bool { return t.ID == r.PathValue("id") })
		if index < 0 {
			http.NotFound(w, r)
			return
		}
		writeJSON(w, tickets[index])
	})
	mux.HandleFunc("POST /api/tickets/{id}/comments", func(w http.ResponseWriter, r *http.Request) {
		writeJSON(w, map[string]string{"text": r.FormValue("text")})
	})
	mux.HandleFunc("POST /api/claims", func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseMultipartForm(1 << 20); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		writeJSON(w, map[string]int{"files": len(r.MultipartForm.File["files"])})
	})
	return mux
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(value); err != nil {
		log.Printf("light pages: %v", err)
	}
}
