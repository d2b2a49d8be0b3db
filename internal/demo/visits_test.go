package demo

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestAFullStoreForgetsTheVisitUnusedForLongest(t *testing.T) {
	store := newVisitStore(2)
	begin := func() *http.Request {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
		begun := store.update(httptest.NewRecorder(), request, func(v *visit) { v.cart = v.cart.with(catalogue[0], 1) })
		request.AddCookie(newCookie(visitCookie, begun.id))
		return request
	}

	first, second := begin(), begin()
	store.get(first)
	third := begin()

	got := [3]int{store.get(first).cart.Count(), store.get(second).cart.Count(), store.get(third).cart.Count()}
	if want := [3]int{1, 0, 1}; got != want {
		t.Errorf("the carts hold %v, want %v", got, want)
	}
}
