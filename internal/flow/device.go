package flow

import (
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

const (
	iPhoneAgent  = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
	iPadAgent    = "Mozilla/5.0 (iPad; CPU OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1"
	androidAgent = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
)

func handheld(width, height int, scale float64, agent string) driver.Emulation {
	return driver.Emulation{Viewport: driver.Size{Width: width, Height: height}, Scale: scale, Mobile: true, Touch: true, UserAgent: agent}
}

// devices have the size of their whole screen, in CSS pixels.
var devices = map[string]driver.Emulation{
	"Desktop":           {Viewport: defaultViewport},
	"iPhone SE":         handheld(375, 667, 2, iPhoneAgent),
	"iPhone 12":         handheld(390, 844, 3, iPhoneAgent),
	"iPhone 13":         handheld(390, 844, 3, iPhoneAgent),
	"iPhone 14":         handheld(390, 844, 3, iPhoneAgent),
	"iPhone 15":         handheld(393, 852, 3, iPhoneAgent),
	"iPhone 15 Pro":     handheld(393, 852, 3, iPhoneAgent),
	"iPhone 15 Pro Max": handheld(430, 932, 3, iPhoneAgent),
	"iPhone 16":         handheld(393, 852, 3, iPhoneAgent),
	"iPad":              handheld(820, 1180, 2, iPadAgent),
	"iPad Mini":         handheld(768, 1024, 2, iPadAgent),
	"iPad Pro":          handheld(1024, 1366, 2, iPadAgent),
	"Pixel 5":           handheld(393, 851, 2.75, androidAgent),
	"Pixel 7":           handheld(412, 915, 2.625, androidAgent),
	"Pixel 8":           handheld(412, 915, 2.625, androidAgent),
	"Galaxy S24":        handheld(360, 780, 3, androidAgent),
}

// Device names one of DeviceNames, in any letter case, and may end in " landscape".
type Device string

// DeviceNames lists the devices.
func DeviceNames() []string { return slices.Sorted(maps.Keys(devices)) }

// Validate checks the name.
func (d Device) Validate() error {
	if d.emulation().Viewport.Width == 0 {
		return diag.New(diag.Invalid, "there is no device %q", d).WithHint("use a viewport, or one of: %s", strings.Join(DeviceNames(), ", "))
	}
	return nil
}

func (d Device) emulation() driver.Emulation {
	wanted, turned := strings.CutSuffix(strings.ToLower(string(d)), " landscape")
	for name, emulation := range devices {
		if strings.EqualFold(name, wanted) || d == "" && name == "Desktop" {
			if turned {
				emulation.Viewport = driver.Size{Width: emulation.Viewport.Height, Height: emulation.Viewport.Width}
			}
			return emulation
		}
	}
	return driver.Emulation{}
}
