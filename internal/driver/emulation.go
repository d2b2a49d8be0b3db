package driver

import (
	"context"
	"time"
)

// Emulator is a page whose surroundings can be changed.
type Emulator interface {
	// Emulate replaces the whole emulation.
	Emulate(ctx context.Context, emulation Emulation) error
	// SetClock makes it that time in the page, from which its clock runs on.
	SetClock(ctx context.Context, now time.Time) error
	// AdvanceClock moves the page's clock on, and runs the timers that fall due.
	AdvanceClock(ctx context.Context, by, timeout time.Duration) error
}

// Emulation is the surroundings that a page sees. Zero values leave the browser's own.
type Emulation struct {
	Viewport Size
	// KeepAnimations lets short animations run their course instead of finishing them at once.
	KeepAnimations bool
	Scale          float64
	Mobile, Touch  bool
	UserAgent      string
	ColorScheme    string
	ReducedMotion  bool
	Locale         string
	Timezone       string
	Geolocation    *Geolocation
	Permissions    []string
	Headers        map[string]string
	HTTPAuth       *Credentials
	Network        Network
}

// Geolocation is in degrees, and its accuracy in metres.
type Geolocation struct {
	Latitude  float64 `json:"latitude"  file:"required" min:"-90"  max:"90"`
	Longitude float64 `json:"longitude" file:"required" min:"-180" max:"180"`
	Accuracy  float64 `json:"accuracy"  min:"0"`
}

// Credentials answer a server's challenge.
type Credentials struct {
	Username string `json:"username" file:"required"`
	Password string `json:"password" file:"required,blank"`
	// Origin is the only one that gets them. Without it, that is the first which the page opens.
	Origin string `json:"origin"`
}

// Network is the conditions of the connection. Rates are in kilobits a second.
type Network struct {
	Offline  bool          `json:"offline"`
	Latency  time.Duration `json:"latency"`
	Download float64       `json:"download" min:"0"`
	Upload   float64       `json:"upload"   min:"0"`
}
