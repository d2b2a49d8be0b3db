//go:build full

package chromium_test

import (
	"testing"

	"github.com/waymark/waymark/internal/fixture"
)

func TestFlowsDoNotSeeEachOtherInTheFullBrowser(t *testing.T) { testLeaks(t, fixture.FullBrowser(t)) }
