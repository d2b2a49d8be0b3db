package flow

import (
	"cmp"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"time"
	_ "time/tzdata" // Windows has no list of time zones.

	"golang.org/x/text/language"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/yamlfile"
)

var defaultViewport = driver.Size{Width: 1280, Height: 720}

// Use is the surroundings that a flow's page sees.
type Use struct {
	Viewport      *driver.Size        `json:"viewport" doc:"In CSS pixels; 1280 by 720 by default."`
	Device        Device              `json:"device" doc:"A phone or tablet by name: its viewport, scale, touch and user agent."`
	Touch         *bool               `json:"touch" doc:"Whether the screen says that it takes touch."`
	ColorScheme   string              `json:"colorScheme" enum:"light,dark" doc:"The colour scheme that the user prefers."`
	Locale        Locale              `json:"locale" doc:"A language tag, such as de-DE."`
	Timezone      Timezone            `json:"timezone" doc:"An IANA name, such as Europe/Berlin."`
	Clock         Moment              `json:"clock" doc:"The time at the start, from which the page's clock runs on."`
	Geolocation   *driver.Geolocation `json:"geolocation" doc:"Where the user is. It grants the permission too."`
	Permissions   []string            `json:"permissions" enum:"geolocation,notifications,clipboard-read,clipboard-write,camera,microphone,midi,background-sync,persistent-storage,accelerometer,gyroscope,magnetometer,storage-access,local-fonts,idle-detection" doc:"What the user has allowed."`
	ReducedMotion string              `json:"reducedMotion" enum:"true,false,reduce,no-preference" doc:"Whether the user prefers reduced motion."`
	Animations    string              `json:"animations" enum:"finish,on,reduced,true,false,off" doc:"finish ends those of up to 1s at once (the default), on lets them run, and reduced also sets reducedMotion."`
	Headers       map[string]string   `json:"headers" doc:"Sent with every request, to every host."`
	HTTPAuth      *driver.Credentials `json:"httpAuth" doc:"Answers HTTP authentication."`
	Proxy         Proxy               `json:"proxy" doc:"The URL of an HTTP or SOCKS proxy."`
	StorageState  string              `json:"storageState" doc:"A JSON file of cookies and local storage to start with, as Playwright writes it."`
	Network       *Network            `json:"network" doc:"offline, online, or the conditions of the connection."`
}

// Network is the conditions of the connection, or a word for them.
type Network struct {
	Word string `json:"word" file:"short,unnamed" enum:"offline,online"`
	driver.Network
}

// DecodeUse reads layers of use, each over those before it. Nil ones are passed over.
func DecodeUse(expand yamlfile.Expander, layers ...*yamlfile.Node) (Use, error) {
	var use Use
	var mistakes diag.List
	for _, layer := range layers {
		if layer == nil {
			continue
		}
		var own Use
		mistakes.Add(yamlfile.Decoder{Expand: expand}.Decode("use", layer, &own))
		if own.StorageState != "" {
			own.StorageState = Beside(layer.Place.File, own.StorageState)
		}
		use = own.Over(use)
	}
	return use, mistakes.Err()
}

// Over fills what u leaves out from below. A device replaces the viewport and touch of the layers below it.
func (u Use) Over(below Use) Use {
	if u.Device != "" {
		below.Viewport, below.Touch = nil, nil
	}
	if len(u.Headers) > 0 && len(below.Headers) > 0 {
		merged := maps.Clone(below.Headers)
		maps.Copy(merged, u.Headers)
		u.Headers = merged
	}
	own := reflect.ValueOf(&u).Elem()
	for i := range own.NumField() {
		if own.Field(i).IsZero() {
			own.Field(i).Set(reflect.ValueOf(below).Field(i))
		}
	}
	return u
}

// Emulation is what a driver is told. The clock, the proxy and the storage state reach it in other ways.
func (u Use) Emulation() driver.Emulation {
	emulation := u.Device.emulation()
	emulation.Viewport = *cmp.Or(u.Viewport, &emulation.Viewport)
	emulation.Touch = *cmp.Or(u.Touch, &emulation.Touch)
	emulation.KeepAnimations = u.Animations == "on" || u.Animations == "true"
	emulation.ReducedMotion = u.Animations == "reduced" || u.ReducedMotion == "true" || u.ReducedMotion == "reduce"
	emulation.ColorScheme, emulation.Locale, emulation.Timezone = u.ColorScheme, string(u.Locale), string(u.Timezone)
	emulation.Geolocation, emulation.Permissions = u.Geolocation, u.Permissions
	emulation.Headers, emulation.HTTPAuth = u.Headers, u.HTTPAuth
	if u.Geolocation != nil && u.Permissions == nil {
		emulation.Permissions = []string{"geolocation"}
	}
	if u.Network != nil {
		emulation.Network = u.Network.Network
		emulation.Network.Offline = u.Network.Offline || u.Network.Word == "offline"
	}
	return emulation
}

// Locale is a BCP 47 language tag.
type Locale string

// Validate checks the tag.
func (l Locale) Validate() error {
	if _, err := language.Parse(string(l)); err != nil || slices.Contains([]byte(l), '_') {
		return diag.New(diag.Invalid, "%q is not a locale", l).WithHint("write it as in en-GB or de-DE")
	}
	return nil
}

// Timezone is an IANA name.
type Timezone string

// Validate checks the name.
func (z Timezone) Validate() error {
	if _, err := time.LoadLocation(string(z)); err != nil || z == "Local" {
		return diag.New(diag.Invalid, "%q is not a time zone", z).WithHint("write it as in Europe/Berlin or UTC")
	}
	return nil
}

// Moment is a date and time in ISO 8601.
type Moment string

// Validate checks its form.
func (m Moment) Validate() error {
	_, err := m.In("UTC")
	return err
}

// In reads a moment that names no offset as one in that zone, or in this machine's for "".
func (m Moment) In(zone Timezone) (time.Time, error) {
	location, err := time.LoadLocation(cmp.Or(string(zone), "Local"))
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if moment, mismatch := time.ParseInLocation(layout, string(m), cmp.Or(location, time.UTC)); mismatch == nil {
			return moment, err
		}
	}
	return time.Time{}, diag.New(diag.Invalid, "%q is not a date and time", m).WithHint("write it as in 2027-01-31T09:30:00Z")
}

// Proxy is the URL of one.
type Proxy string

// Validate does not repeat the value, which may hold a password.
func (p Proxy) Validate() error {
	if parsed, err := url.Parse(string(p)); err != nil || parsed.Host == "" || !slices.Contains([]string{"http", "https", "socks5"}, parsed.Scheme) {
		return diag.New(diag.Invalid, "this is not the URL of a proxy").WithHint("write it as in http://localhost:8080 or socks5://localhost:1080")
	}
	return nil
}
