package chromium

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	browserdomain "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// surroundings are what every session of a page has to be told, those that come later too.
type surroundings struct {
	emulation driver.Emulation
	// clockOffset is how far the page's clock is ahead, or nil while it is left alone.
	clockOffset *time.Duration
	intercepting
}

// Newer browsers have two other commands for this, which older ones lack.
var emulateNetwork = proto.Command[network.OverrideNetworkStateParams, cdp.None]{Method: "Network.emulateNetworkConditions"}

// suits is false for a used page whose emulation would have to be undone, which the leak suite does not vouch for.
func (p *Page) suits(wanted driver.Emulation) bool {
	had := read(p, func() driver.Emulation { return p.emulation })
	wanted.Viewport, wanted.KeepAnimations = driver.Size{}, false
	had.Viewport, had.KeepAnimations = driver.Size{}, false
	return reflect.DeepEqual(had, wanted) || reflect.DeepEqual(had, driver.Emulation{})
}

// Emulate implements driver.Emulator.
func (p *Page) Emulate(ctx context.Context, wanted driver.Emulation) error {
	var permissions []cdp.Pending
	err := p.resurround(ctx, func() {
		if !slices.Equal(p.emulation.Permissions, wanted.Permissions) {
			permissions = p.grant(wanted.Permissions)
		}
		p.emulation = wanted
		p.intercepting = p.interception()
	})
	if err == nil {
		err = cdp.WaitAll(ctx, permissions...)
	}
	if refusal, refused := errors.AsType[*cdp.Error](err); refused {
		return diag.New(diag.Invalid, "the browser cannot emulate that: %s", refusal.Message)
	}
	return err
}

// fitWindow makes a window as large as its page, which would otherwise be cut off. An old browser cannot, and goes on.
func (p *Page) fitWindow(ctx context.Context, size driver.Size) {
	session := p.browser.conn.Browser
	if window, err := cdp.Call(ctx, session, browserdomain.GetWindowForTarget, browserdomain.GetWindowForTargetParams{TargetID: p.tab().id}); err == nil {
		_ = cdp.Send(session, browserdomain.SetContentsSize, browserdomain.SetContentsSizeParams{
			WindowID: window.WindowID, Width: int64(size.Width), Height: int64(size.Height),
		}).Err(ctx)
	}
}

// resurround makes a change to the surroundings, and waits until the current tab has it.
func (p *Page) resurround(ctx context.Context, change func()) error {
	current := p.tab()
	var sent []cdp.Pending
	p.update(func() {
		before := p.surroundings
		change()
		for _, t := range p.tabs {
			for _, session := range t.sessions {
				// A second session in one process refuses what the first has set for all of it.
				if replies := t.surround(session, before); session == current.session {
					sent = replies
				}
			}
		}
	})
	ctx, cancel := context.WithTimeoutCause(ctx, housekeepingTimeout, caller{patience: housekeepingTimeout}.unresponsive())
	defer cancel()
	return p.explained(cdp.WaitAll(ctx, sent...))
}

// surround tells a session of whatever differs from before.
func (t *tab) surround(session *cdp.Session, before surroundings) (sent []cdp.Pending) {
	p := t.page
	was, now := before.emulation, p.emulation
	if session == t.session && (!p.options.ForPerson || now.Mobile) && (now.Viewport != was.Viewport || now.Scale != was.Scale || now.Mobile != was.Mobile) {
		width, height := int64(now.Viewport.Width), int64(now.Viewport.Height)
		sent = append(sent, cdp.Send(session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: width, Height: height, ScreenWidth: width, ScreenHeight: height, DeviceScaleFactor: cmp.Or(now.Scale, 1), Mobile: now.Mobile,
		}))
	}
	if now.Touch != was.Touch {
		sent = append(sent, cdp.Send(session, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: now.Touch}))
	}
	if now.UserAgent != was.UserAgent || now.Locale != was.Locale {
		sent = append(sent,
			cdp.Send(session, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{
				UserAgent: cmp.Or(now.UserAgent, p.browser.userAgent), AcceptLanguage: now.Locale,
			}),
			cdp.Send(session, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: now.Locale}))
	}
	if now.Timezone != was.Timezone {
		sent = append(sent, cdp.Send(session, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: now.Timezone}))
	}
	if now.ColorScheme != was.ColorScheme || now.ReducedMotion != was.ReducedMotion {
		sent = append(sent, cdp.Send(session, emulation.SetEmulatedMedia, mediaOf(now)))
	}
	if at := now.Geolocation; at != nil && !reflect.DeepEqual(at, was.Geolocation) {
		sent = append(sent, cdp.Send(session, emulation.SetGeolocationOverride, emulation.SetGeolocationOverrideParams{
			Latitude: &at.Latitude, Longitude: &at.Longitude, Accuracy: &at.Accuracy,
		}))
	}
	sent = append(sent, surroundNetwork(session, was, now)...)
	if p.clockOffset != before.clockOffset {
		// Each script sets the whole offset, so the last one holds.
		sent = append(sent, cdp.Send(session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: fmt.Sprintf("waymark.shiftClock(%d)", p.clockOffset.Milliseconds()), WorldName: inspectorWorld, RunImmediately: new(true),
		}))
	}
	return append(sent, p.intercept(session, before.intercepting)...)
}

func mediaOf(wanted driver.Emulation) emulation.SetEmulatedMediaParams {
	motion := ""
	if wanted.ReducedMotion {
		motion = "reduce"
	}
	return emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: wanted.ColorScheme}, {Name: "prefers-reduced-motion", Value: motion},
	}}
}

func surroundNetwork(session *cdp.Session, was, now driver.Emulation) (sent []cdp.Pending) {
	if !maps.Equal(now.Headers, was.Headers) {
		headers := network.Headers{}
		for name, value := range now.Headers {
			headers[name] = value
		}
		sent = append(sent, cdp.Send(session, network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: headers}))
	}
	if wanted := now.Network; wanted != was.Network {
		const bytesInAKilobit, unlimited = 125, -1
		sent = append(sent, cdp.Send(session, emulateNetwork, network.OverrideNetworkStateParams{
			Offline: wanted.Offline, Latency: float64(wanted.Latency.Milliseconds()),
			DownloadThroughput: cmp.Or(wanted.Download*bytesInAKilobit, unlimited),
			UploadThroughput:   cmp.Or(wanted.Upload*bytesInAKilobit, unlimited),
		}))
	}
	return sent
}

func (p *Page) grant(permissions []string) []cdp.Pending {
	session := p.browser.conn.Browser
	sent := []cdp.Pending{cdp.Send(session, browserdomain.ResetPermissions, browserdomain.ResetPermissionsParams{BrowserContextID: p.contextID})}
	for _, name := range permissions {
		sent = append(sent, cdp.Send(session, browserdomain.SetPermission, browserdomain.SetPermissionParams{
			Permission: &browserdomain.PermissionDescriptor{Name: name}, Setting: browserdomain.PermissionSettingGranted, BrowserContextID: p.contextID,
		}))
	}
	return sent
}

// SetClock implements driver.Emulator.
func (p *Page) SetClock(ctx context.Context, now time.Time) error {
	return p.shiftClock(ctx, time.Until(now))
}

func (p *Page) shiftClock(ctx context.Context, offset time.Duration) error {
	return p.resurround(ctx, func() {
		p.clockOffset = &offset
		p.spoil("its clock was set")
	})
}

// AdvanceClock implements driver.Emulator.
func (p *Page) AdvanceClock(ctx context.Context, by, timeout time.Duration) error {
	c := p.caller(timeout)
	c.beginGesture()
	for _, document := range read(p, c.allDocuments) {
		if _, err := ask[any](ctx, c, document, "advanceClock", by.Milliseconds(), 0); err != nil && !errors.Is(err, errLostDocument) {
			return err
		}
	}
	return p.shiftClock(ctx, *cmp.Or(p.clockOffset, new(time.Duration))+by)
}

func (t *tab) allDocuments() (documents []*world) {
	for _, f := range t.frames {
		if f.inspector != nil && !f.inspector.frozen {
			documents = append(documents, f.inspector)
		}
	}
	return documents
}
