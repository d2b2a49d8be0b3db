package demo

import (
	"container/list"
	"crypto/rand"
	"net/http"
	"sync"
)

const (
	maxVisits   = 5000
	visitCookie = "tea_visit"
)

// A visit is what the server remembers about one browser. It begins with the first change to the cart and not at
// sign-in, so flows that start from one saved sign-in still get a cart each.
type visit struct {
	id        string
	cart      cart
	lastOrder *order
}

// A visitStore holds up to limit visits, and forgets the one that has gone unused for longest.
type visitStore struct {
	limit int

	mu        sync.Mutex
	byID      map[string]*list.Element
	byLastUse list.List // of *visit, latest first
}

func newVisitStore(limit int) *visitStore {
	return &visitStore{limit: limit, byID: map[string]*list.Element{}}
}

// get returns the request's visit, or an empty one.
func (s *visitStore) get(r *http.Request) visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	if v := s.find(r); v != nil {
		return *v
	}
	return visit{}
}

// update changes the request's visit, beginning one if need be, and returns the outcome.
func (s *visitStore) update(w http.ResponseWriter, r *http.Request, change func(*visit)) visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := s.find(r)
	if v == nil {
		v = s.begin()
		http.SetCookie(w, newCookie(visitCookie, v.id))
	}
	change(v)
	return *v
}

func (s *visitStore) find(r *http.Request) *visit {
	element := s.byID[cookieValue(r, visitCookie)]
	if element == nil {
		return nil
	}
	s.byLastUse.MoveToFront(element)
	return element.Value.(*visit)
}

func (s *visitStore) begin() *visit {
	if len(s.byID) >= s.limit {
		oldest := s.byLastUse.Remove(s.byLastUse.Back()).(*visit)
		delete(s.byID, oldest.id)
	}
	v := &visit{id: rand.Text()}
	s.byID[v.id] = s.byLastUse.PushFront(v)
	return v
}

func newCookie(name, value string) *http.Cookie {
	return &http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}
