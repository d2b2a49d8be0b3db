package record

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/yamlfile"
)

// tab is what one shows now.
type tab struct {
	url string
	// size is known only of the tab that the recording has begun in, as a popup has one of its own.
	size    driver.Size
	isFirst bool
	notices []notice
	// isEmpty is true for a new one until it shows a site. The browser's own start page is not recorded, only where it leads.
	isEmpty bool
	// visited has the addresses that its history also has when the flow is run.
	visited []string
	// leftAt is its address when the recording was paused.
	leftAt string
}

func (c *composer) tab(number int) *tab {
	if c.tabs[number] == nil {
		c.tabs[number] = &tab{}
	}
	return c.tabs[number]
}

type (
	// opening has no line. A tab that a person has opened gets its openTab at its first step.
	opening struct {
		driver.TabOpened
		number int
	}
	closing struct {
		number int
		byPage bool
	}
	navigation struct {
		// address is one, or back, forward or reload so many times.
		address       string
		times, status int
	}
)

// follow keeps up with the tabs, also during a pause.
func (c *composer) follow(h driver.Happening, isPaused bool) {
	own := c.tab(h.Tab)
	switch what := h.What.(type) {
	case *driver.TabOpened:
		own.url, what.ByPage = what.URL, what.ByPage && !isPaused
		own.isEmpty = what.URL == "" && (!what.ByPage || what.IsCurrent && c.setting.OpensPage)
		c.steps = append(c.steps, &step{deed: &opening{*what, h.Tab}})
		if what.IsCurrent && what.URL != "" && c.setting.OpensPage && !c.setting.WillNavigate {
			c.navigate(h, &navigation{address: what.URL})
		}
		if what.IsCurrent {
			own.visited, own.isFirst = []string{what.URL}, true
		}
	case *driver.TabClosed:
		// One that has shown nothing was opened for a download.
		c.steps = append(c.steps, &step{deed: &closing{h.Tab, what.ByPage || len(own.visited) == 0}})
	case *driver.Navigated:
		if !isPaused {
			c.arrive(h, what)
			own.visited = append(own.visited, what.URL)
		}
		own.url, own.isEmpty = what.URL, false
		c.observe(h, nil, isPaused)
	case *driver.Sized:
		if own.isFirst {
			own.size = driver.Size(*what)
		}
	case *driver.Shown:
		scene := what.Scene()
		own.notices = noticesIn(scene)
		c.observe(h, scene, isPaused)
	default:
		c.overhear(h)
	}
}

func (c *composer) arrive(h driver.Happening, arrived *driver.Navigated) {
	own := &navigation{address: arrived.Typed, status: arrived.Status}
	switch steps := arrived.Traversed; {
	case arrived.Reloaded:
		own.address = "reload"
	case steps != 0 && (slices.Contains(c.tab(h.Tab).visited, arrived.URL) || !c.setting.OpensPage):
		own.address, own.times = map[bool]string{true: "back", false: "forward"}[steps < 0], max(steps, -steps)
	case steps != 0:
		// A run gets there by its address, and so has another history from here on.
		c.tab(h.Tab).visited = nil
	case arrived.Typed == "" && c.tab(h.Tab).isEmpty:
		own.address = arrived.URL
	case arrived.Typed == "":
		return
	}
	added := c.navigate(h, own)
	if arrived.URL == own.address || own.address == "reload" {
		added.urlBefore = arrived.URL
	}
}

func (c *composer) navigate(h driver.Happening, own *navigation) *step {
	for last, _, is := lastOf[*scrolling](c); is && last.requests == 0; last, _, is = lastOf[*scrolling](c) {
		c.dropLast()
	}
	c.noteAddress(own.address)
	c.handled, c.requested = nil, nil
	isFirst := c.firstInPage() == nil && c.setting.OpensPage
	added := c.add(h, own)
	added.isOver = isFirst
	return added
}

func (c *composer) pause() {
	c.closeLast()
	c.handled, c.requested, c.struck = nil, nil, nil
	for _, each := range c.tabs {
		each.leftAt = each.url
	}
}

// resume goes to where a person has gone meanwhile, so that the steps to come have their page.
func (c *composer) resume(h driver.Happening) {
	if own := c.tab(h.Tab); own.url != own.leftAt && own.url != "" {
		c.navigate(h, &navigation{address: own.url}).urlBefore = own.url
	}
}

func (n *navigation) params(w *writer) *yamlfile.Node {
	address := w.address(n.address)
	if n.status >= http.StatusBadRequest {
		return mapping("url", address, "status", yamlfile.NodeOf(n.status))
	}
	return address
}

func (n *navigation) write(w *writer) {
	for range max(n.times, 1) {
		w.add("navigate", n.params(w))
	}
}

func (o *opening) write(w *writer) {
	if o.ByPage {
		w.open = append(w.open, o.number)
	}
	if o.IsCurrent {
		w.current, w.entered = o.number, slices.Clone(w.open)
	}
}

func (c *closing) write(w *writer) {
	at := slices.Index(w.open, c.number)
	if at < 0 || len(w.open) == 1 {
		return
	}
	switch {
	case c.byPage:
	case w.current == c.number:
		w.add("closeTab", mapping())
	default:
		w.add("closeTab", mapping("index", yamlfile.NodeOf(at+1)))
	}
	if w.open = slices.Delete(w.open, at, at+1); w.current == c.number {
		w.current = 0
		if len(w.open) == 1 && !c.byPage {
			w.current = w.open[0]
		}
	}
}

// resize has the flow begin in the viewport that a person has first acted in, and follow theirs from there.
func (w *writer) resize(s *step) {
	if _, isNavigation := s.deed.(*navigation); isNavigation || s.size == (driver.Size{}) || s.size == w.size {
		return
	}
	use := mapping("viewport", mapping("width", yamlfile.NodeOf(s.size.Width), "height", yamlfile.NodeOf(s.size.Height)))
	if w.size != (driver.Size{}) {
		w.add("emulate", use)
	} else if s.size != w.setting.Viewport {
		w.surroundings = use
	}
	w.size = s.size
}

// enterTab writes what it takes to get to a step's tab, and returns whether that has done the step itself.
func (w *writer) enterTab(s *step) (isDone bool) {
	if s.tab == 0 || s.tab == w.current {
		return false
	}
	switch at := slices.Index(w.open, s.tab); {
	case at < 0:
		params := w.address(cmp.Or(s.url, "about:blank"))
		if own, is := s.deed.(*navigation); is && strings.Contains(own.address, ":") {
			params, isDone = own.params(w), true
		}
		w.add("openTab", params)
		w.open = append(w.open, s.tab)
	case at == len(w.open)-1 && !slices.Contains(w.entered, s.tab):
		w.add("switchTab", word("newest"))
	default:
		w.add("switchTab", mapping("index", yamlfile.NodeOf(at+1)))
	}
	w.current, w.entered = s.tab, append(w.entered, s.tab)
	return isDone
}
