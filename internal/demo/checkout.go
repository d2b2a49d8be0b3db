package demo

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

type delivery struct {
	Name     string
	Duration string
	Price    cents
}

var (
	countries  = []string{"Austria", "France", "Germany", "Ireland", "Netherlands", "Spain"}
	deliveries = []delivery{
		{Name: "Standard", Duration: "3 to 5 days"},
		{Name: "Express", Duration: "Next day", Price: 490},
	}
	postcodePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9 -]{2,9}$`)
)

type orderDetails struct {
	Name     string
	Street   string
	Postcode string
	City     string
	Country  string
	Delivery delivery
	GiftWrap bool
}

func readOrderDetails(r *http.Request) orderDetails {
	field := func(name string) string { return strings.TrimSpace(r.PostFormValue(name)) }
	details := orderDetails{
		Name:     field("name"),
		Street:   field("street"),
		Postcode: field("postcode"),
		City:     field("city"),
		Country:  field("country"),
		GiftWrap: field("gift-wrap") != "",
	}
	for _, option := range deliveries {
		if option.Name == field("delivery") {
			details.Delivery = option
		}
	}
	return details
}

// problems returns a message for each field that is wrong, by the field's name.
func (d orderDetails) problems() map[string]string {
	problems := map[string]string{}
	require := func(valid bool, field, message string) {
		if !valid {
			problems[field] = message
		}
	}
	require(d.Name != "", "name", "Enter your full name.")
	require(d.Street != "", "street", "Enter your street and number.")
	require(postcodePattern.MatchString(d.Postcode), "postcode", "Enter a postcode, such as 10115.")
	require(d.City != "", "city", "Enter your city.")
	require(slices.Contains(countries, d.Country), "country", "Choose your country.")
	require(d.Delivery.Name != "", "delivery", "Choose a kind of delivery.")
	return problems
}

type order struct {
	ID      string
	Cart    cart
	Details orderDetails
}

func (o order) Total() cents { return o.Cart.Total() + o.Details.Delivery.Price }

type checkoutForm struct {
	Cart     cart
	Details  orderDetails
	Problems map[string]string
}

func (checkoutForm) Countries() []string    { return countries }
func (checkoutForm) Deliveries() []delivery { return deliveries }

type formField struct{ Name, Label, Value, Problem string }

// Field gathers the arguments of the template that draws a text field.
func (f checkoutForm) Field(name, label, value string) formField {
	return formField{Name: name, Label: label, Value: value, Problem: f.Problems[name]}
}

func (s *shop) showCheckout(w http.ResponseWriter, r *http.Request) {
	form := checkoutForm{Cart: s.visits.get(r).cart, Details: orderDetails{Delivery: deliveries[0]}}
	if len(form.Cart) == 0 {
		http.Redirect(w, r, "/cart", http.StatusSeeOther)
		return
	}
	s.renderPage(w, r, http.StatusOK, "checkout", form)
}

func (s *shop) placeOrder(w http.ResponseWriter, r *http.Request) {
	details := readOrderDetails(r)
	if problems := details.problems(); len(problems) > 0 {
		form := checkoutForm{Cart: s.visits.get(r).cart, Details: details, Problems: problems}
		s.renderPage(w, r, statusFormRefused, "checkout", form)
		return
	}
	// The cart is checked and taken in one update, so a form sent twice makes one order.
	s.visits.update(w, r, func(v *visit) {
		if len(v.cart) > 0 {
			v.lastOrder = &order{ID: fmt.Sprintf("A-%d", s.orderCount.Add(1)), Cart: v.cart, Details: details}
			v.cart = nil
		}
	})
	http.Redirect(w, r, "/thanks", http.StatusSeeOther)
}

func (s *shop) showThanks(w http.ResponseWriter, r *http.Request) {
	lastOrder := s.visits.get(r).lastOrder
	if lastOrder == nil {
		http.Redirect(w, r, "/cart", http.StatusSeeOther)
		return
	}
	s.renderPage(w, r, http.StatusOK, "thanks", lastOrder)
}
