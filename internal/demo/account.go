package demo

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

const signInCookie = "tea_sign_in"

type credentials struct{ Email, Password string }

// demoAccount is no secret: the sign-in page shows it.
var demoAccount = credentials{Email: "demo@example.test", Password: "steep-4-minutes"}

// ownPage keeps the redirect after sign-in from leading to another site.
var ownPage = regexp.MustCompile(`^/[a-z-]+$`)

type signInForm struct {
	Account credentials
	Email   string
	Next    string
	Refused bool
}

func readSignInForm(r *http.Request) signInForm {
	form := signInForm{Account: demoAccount, Email: strings.TrimSpace(r.PostFormValue("email")), Next: "/shop"}
	if next := r.FormValue("next"); ownPage.MatchString(next) {
		form.Next = next
	}
	return form
}

func (s *shop) isSignedIn(r *http.Request) bool { return cookieValue(r, signInCookie) == s.signInToken }

func (s *shop) requireSignIn(handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.isSignedIn(r) {
			http.Redirect(w, r, "/sign-in?next="+url.QueryEscape(r.URL.Path), http.StatusSeeOther)
			return
		}
		handler(w, r)
	}
}

func (s *shop) showSignIn(w http.ResponseWriter, r *http.Request) {
	s.renderPage(w, r, http.StatusOK, "sign-in", readSignInForm(r))
}

func (s *shop) signIn(w http.ResponseWriter, r *http.Request) {
	form := readSignInForm(r)
	if !strings.EqualFold(form.Email, demoAccount.Email) || r.PostFormValue("password") != demoAccount.Password {
		form.Refused = true
		s.renderPage(w, r, statusFormRefused, "sign-in", form)
		return
	}
	http.SetCookie(w, newCookie(signInCookie, s.signInToken))
	http.Redirect(w, r, form.Next, http.StatusSeeOther)
}

func signOut(w http.ResponseWriter, r *http.Request) {
	expired := newCookie(signInCookie, "")
	expired.MaxAge = -1
	http.SetCookie(w, expired)
	http.Redirect(w, r, "/shop", http.StatusSeeOther)
}
