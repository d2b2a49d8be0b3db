//go:build linux

package recordtest_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/demo"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/locate"
)

// The recorder judges locators on a scene, after the page has moved on. Whatever it takes for exact, the page must too.
func TestASceneAgreesWithItsPage(t *testing.T) {
	shop := httptest.NewServer(demo.Handler())
	defer shop.Close()
	addresses := []string{shop.URL + "/shop", shop.URL + "/sign-in"}
	for _, folder := range []string{"../healtest/testdata", "../../bench/pages"} {
		site := httptest.NewServer(http.FileServerFS(os.DirFS(folder)))
		defer site.Close()
		pages, _ := filepath.Glob(folder + "/*.html")
		for _, page := range pages {
			addresses = append(addresses, site.URL+"/"+filepath.Base(page))
		}
	}
	for _, set := range fixture.Sets() {
		if set.Name == "locators" || set.Name == "shadow" {
			addresses = append(addresses, set.Serve(t).URL+"/page.html")
		}
	}
	compareJudges(t, addresses...)
}

func compareJudges(t *testing.T, addresses ...string) {
	const mostOfAPage = 150
	browser, compared := fixture.Browser(t, chromium.Options{}), 0
	for _, address := range addresses {
		onStage(t, browser, address, func(ctx context.Context, stage driver.Stage) {
			scene, err := stage.Scene(ctx)
			must(t, err)
			page := locate.NewPage(scene, nil)
			for at := 1; at < len(scene.Nodes); at += 1 + len(scene.Nodes)/mostOfAPage {
				// No one presses what has no box, and an element that is not pressable has not had its box looked at.
				node := scene.Nodes[at]
				if node.Tag == "" || node.Flags&(driver.Unseen|driver.Invisible) != 0 {
					continue
				}
				names, err := stage.Names(ctx, at)
				must(t, err)
				if node.Flags == 0 && names.Text == "" {
					continue
				}
				judge := locate.Still{Page: page, Node: at, Exact: names}
				suggestions, _ := page.Suggest(ctx, judge, at, locate.Wish{Most: 1})
				if counted := judge.Counted(false); counted.Strategy == locate.ByRole {
					suggestions = append(suggestions, counted)
				}
				for _, each := range suggestions {
					exact, err := stage.FirstExact(ctx, at, []*driver.Locator{each.Locator})
					if compared++; err != nil || exact != 0 {
						t.Errorf("%s: %v is not exact for the %s %q (%v)", address, each.Locator, node.Tag, names.Text, err)
					}
				}
			}
		})
	}
	if t.Logf("compared %d locators", compared); compared < 5*len(addresses) {
		t.Error("too few locators were compared")
	}
}

func onStage(t *testing.T, browser *chromium.Driver, address string, use func(context.Context, driver.Stage)) {
	page, err := browser.Open(t.Context(), driver.PageOptions{NavigationTimeout: patience, Emulation: driver.Emulation{Viewport: driver.Size{Width: 1280, Height: 720}}})
	must(t, err)
	defer page.Close(false)
	_, err = page.(driver.Navigator).Navigate(t.Context(), address, patience)
	must(t, err)
	_, err = page.Wait(t.Context(), driver.Settled, 10*time.Second)
	must(t, err)
	guide := &driver.Guide{Pin: &driver.Pin{}}
	guide.Confirm = func(ctx context.Context, stage driver.Stage) (bool, error) {
		guide.Pin = nil
		use(ctx, stage)
		return true, nil
	}
	_, err = page.Expect(t.Context(), driver.Expectation{Locator: &driver.Locator{CSS: "html", Guide: guide}}, patience)
	must(t, err)
}
