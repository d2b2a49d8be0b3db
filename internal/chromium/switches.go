package chromium

import (
	"os"
	"slices"
	"strings"
)

var quietSwitches = []string{
	"--disable-background-networking",
	"--disable-breakpad",
	"--disable-client-side-phishing-detection",
	"--disable-component-extensions-with-background-pages",
	"--disable-component-update",
	"--disable-crash-reporter",
	"--disable-default-apps",
	"--disable-domain-reliability",
	"--disable-extensions",
	"--disable-field-trial-config",
	"--disable-search-engine-choice-screen",
	"--disable-sync",
	"--metrics-recording-only",
	"--no-default-browser-check",
	"--no-first-run",
	"--no-startup-window",
	"--password-store=basic",
	"--use-mock-keychain",
}

var drivingSwitches = []string{
	"--remote-debugging-pipe",
	"--enable-automation",
	// Pages that run side by side must each behave as the one in front.
	"--disable-background-timer-throttling",
	"--disable-backgrounding-occluded-windows",
	"--disable-renderer-backgrounding",
	// Input may come before the first paint, and much faster than a person's.
	"--allow-pre-commit-input",
	"--disable-ipc-flooding-protection",
	"--disable-back-forward-cache",
	"--disable-hang-monitor",
	"--disable-popup-blocking",
	"--disable-prompt-on-repost",
	"--disable-smooth-scrolling",
	// Containers give /dev/shm 64 MB, which a few pages exhaust.
	"--disable-dev-shm-usage",
	"--force-color-profile=srgb",
}

var headlessSwitches = []string{
	"--headless",
	"--hide-scrollbars",
	"--mute-audio",
	"--enable-unsafe-swiftshader",
	// With no mouse attached, pages would be told that they cannot be hovered.
	"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
}

var disabledFeatures = []string{
	// Tasks after input would wait for a frame.
	"DeferRendererTasksAfterInput",
	// Each navigation would build a new frame host.
	"RenderDocument",
	"PaintHolding", "Prerender2", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
	// These call home or open their own windows.
	"AutofillServerCommunication", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate",
}

// switches builds the command line. A user's --disable-features adds to ours, as Chromium reads only the last one.
func switches(options Options, profile string) []string {
	const disable = "--disable-features="
	all := slices.Concat(quietSwitches, drivingSwitches, []string{"--user-data-dir=" + profile})
	if !options.Headed {
		all = append(all, headlessSwitches...)
	}
	if os.Geteuid() == 0 {
		all = append(all, "--no-sandbox") // Chromium refuses to start as root with its sandbox.
	}
	disabled := slices.Clone(disabledFeatures)
	for _, extra := range options.Args {
		if features, found := strings.CutPrefix(extra, disable); found {
			disabled = append(disabled, features)
		} else {
			all = append(all, extra)
		}
	}
	return append(all, disable+strings.Join(disabled, ","))
}
