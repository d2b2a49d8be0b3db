// Package demo is a small tea shop, with example flows that drive it.
package demo

import (
	"crypto/rand"
	"embed"
	"io/fs"
	"net/http"
	"sync/atomic"
)

const maxRequestBytes = 8 << 10

// The wildcard also takes in subflows, whose names begin with an underscore.
//
//go:embed flows/* static templates
var embedded embed.FS

// Flows returns the example flows, which lie at the root of the file system.
func Flows() fs.FS {
	flows, err := fs.Sub(embedded, "flows")
	if err != nil {
		panic(err) // Sub fails only on a malformed name.
	}
	return flows
}

type shop struct {
	visits     *visitStore
	templates  templates
	orderCount atomic.Int64
	// signInToken is the value of a signed-in browser's cookie. There is one account, so one token is enough.
	signInToken string
}

// Handler returns a new shop, which shares nothing with any other. It must be served at the root of its host.
func Handler() http.Handler {
	s := &shop{visits: newVisitStore(maxVisits), templates: parseTemplates(), signInToken: rand.Text()}

	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler("/shop", http.StatusFound))
	mux.Handle("GET /static/", http.FileServerFS(embedded))
	mux.HandleFunc("GET /shop", s.showShop)
	mux.HandleFunc("GET /teas", s.showSearchResults)
	mux.HandleFunc("GET /teas/{id}", s.showTeaDetails)
	mux.HandleFunc("GET /sign-in", s.showSignIn)
	mux.HandleFunc("POST /sign-in", s.signIn)
	mux.HandleFunc("POST /sign-out", signOut)
	mux.HandleFunc("GET /cart", s.showCart)
	mux.HandleFunc("POST /cart/add", s.addToCart)
	mux.HandleFunc("POST /cart/remove", s.removeFromCart)
	mux.HandleFunc("POST /cart/empty", s.emptyCart)
	mux.HandleFunc("GET /checkout", s.requireSignIn(s.showCheckout))
	mux.HandleFunc("POST /checkout", s.requireSignIn(s.placeOrder))
	mux.HandleFunc("GET /thanks", s.showThanks)
	mux.HandleFunc("GET /", s.showNotFound)

	return http.MaxBytesHandler(http.NewCrossOriginProtection().Handler(mux), maxRequestBytes)
}
