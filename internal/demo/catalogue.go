package demo

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

type cents int

func (c cents) String() string { return fmt.Sprintf("€%d.%02d", c/100, c%100) }

type tea struct {
	ID      string
	Name    string
	Kind    string
	Origin  string
	Taste   string
	Price   cents
	Celsius int
	Minutes int
	SoldOut bool
}

var catalogue = []tea{
	{
		ID: "green-tea", Name: "Green tea", Kind: "Green", Origin: "Japan", Price: 650,
		Taste: "Fresh and grassy, with a sweet finish", Celsius: 75, Minutes: 2,
	},
	{
		ID: "jasmine-pearls", Name: "Jasmine pearls", Kind: "Green", Origin: "China", Price: 980,
		Taste: "Rolled leaves, scented with blossom", Celsius: 80, Minutes: 3,
	},
	{
		ID: "earl-grey", Name: "Earl Grey", Kind: "Black", Origin: "Sri Lanka", Price: 590,
		Taste: "Bright, with oil of bergamot", Celsius: 95, Minutes: 4,
	},
	{
		ID: "assam", Name: "Assam", Kind: "Black", Origin: "India", Price: 540,
		Taste: "Strong and malty, good with milk", Celsius: 100, Minutes: 4,
	},
	{
		ID: "high-mountain", Name: "High mountain", Kind: "Oolong", Origin: "Taiwan", Price: 1240,
		Taste: "Buttery and floral", Celsius: 90, Minutes: 3,
	},
	{
		ID: "silver-needle", Name: "Silver needle", Kind: "White", Origin: "China", Price: 1490,
		Taste: "Delicate buds, like melon and hay", Celsius: 80, Minutes: 5, SoldOut: true,
	},
	{
		ID: "rooibos", Name: "Rooibos", Kind: "Herbal", Origin: "South Africa", Price: 480,
		Taste: "Honey and vanilla, without caffeine", Celsius: 100, Minutes: 6,
	},
	{
		ID: "peppermint", Name: "Peppermint", Kind: "Herbal", Origin: "Morocco", Price: 420,
		Taste: "Cool and clean", Celsius: 100, Minutes: 5,
	},
}

func findTea(id string) (tea, bool) {
	index := slices.IndexFunc(catalogue, func(t tea) bool { return t.ID == id })
	if index < 0 {
		return tea{}, false
	}
	return catalogue[index], true
}

func (t tea) matches(query string) bool {
	text := strings.ToLower(strings.Join([]string{t.Name, t.Kind, t.Origin, t.Taste}, " "))
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

type searchResults struct {
	Query string
	Teas  []tea
}

func search(query string) searchResults {
	results := searchResults{Query: strings.TrimSpace(query)}
	for _, t := range catalogue {
		if t.matches(query) {
			results.Teas = append(results.Teas, t)
		}
	}
	return results
}

func (s *shop) showShop(w http.ResponseWriter, r *http.Request) {
	s.renderPage(w, r, http.StatusOK, "shop", search(r.FormValue("q")))
}

func (s *shop) showSearchResults(w http.ResponseWriter, r *http.Request) {
	s.renderFragment(w, "shop", "results", search(r.FormValue("q")))
}

func (s *shop) showTeaDetails(w http.ResponseWriter, r *http.Request) {
	t, found := findTea(r.PathValue("id"))
	if !found {
		http.Error(w, "We do not sell that tea.", http.StatusNotFound)
		return
	}
	s.renderFragment(w, "shop", "details", t)
}
