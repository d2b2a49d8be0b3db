package demo

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

const maxQuantity = 99

type cartLine struct {
	Tea      tea
	Quantity int
}

func (l cartLine) Total() cents { return l.Tea.Price * cents(l.Quantity) }

// A cart is never changed in place, so a page can render one while another request replaces it.
type cart []cartLine

func (c cart) Count() int {
	count := 0
	for _, line := range c {
		count += line.Quantity
	}
	return count
}

func (c cart) Total() cents {
	var total cents
	for _, line := range c {
		total += line.Total()
	}
	return total
}

func (c cart) with(t tea, quantity int) cart {
	lines := slices.Clone(c)
	for i, line := range lines {
		if line.Tea.ID == t.ID {
			lines[i].Quantity = min(line.Quantity+quantity, maxQuantity)
			return lines
		}
	}
	return append(lines, cartLine{Tea: t, Quantity: quantity})
}

func (c cart) without(teaID string) cart {
	return slices.DeleteFunc(slices.Clone(c), func(line cartLine) bool { return line.Tea.ID == teaID })
}

func (s *shop) showCart(w http.ResponseWriter, r *http.Request) {
	s.renderPage(w, r, http.StatusOK, "cart", s.visits.get(r).cart)
}

// addToCart answers with the new number of items, or with a message that the page shows as it is.
func (s *shop) addToCart(w http.ResponseWriter, r *http.Request) {
	t, found := findTea(r.PostFormValue("tea"))
	quantity, err := strconv.Atoi(r.PostFormValue("quantity"))
	switch {
	case !found:
		http.Error(w, "We do not sell that tea.", http.StatusNotFound)
	case t.SoldOut:
		http.Error(w, t.Name+" is sold out.", http.StatusConflict)
	case err != nil || quantity < 1 || quantity > maxQuantity:
		http.Error(w, fmt.Sprintf("Choose a quantity from 1 to %d.", maxQuantity), http.StatusBadRequest)
	default:
		updated := s.visits.update(w, r, func(v *visit) { v.cart = v.cart.with(t, quantity) })
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"count": %d}`, updated.cart.Count())
	}
}

func (s *shop) removeFromCart(w http.ResponseWriter, r *http.Request) {
	teaID := r.PostFormValue("tea")
	s.visits.update(w, r, func(v *visit) { v.cart = v.cart.without(teaID) })
	http.Redirect(w, r, "/cart", http.StatusSeeOther)
}

func (s *shop) emptyCart(w http.ResponseWriter, r *http.Request) {
	s.visits.update(w, r, func(v *visit) { v.cart = nil })
	http.Redirect(w, r, "/cart", http.StatusSeeOther)
}
