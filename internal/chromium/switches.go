package chromium

import (
	"os"
	"runtime"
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
	// A context without a disk has nowhere to keep compiled scripts, so packing them up is wasted.
	"--v8-cache-options=none",
	// A flow's pages live for a second or so. Optimising what is merely warm takes a core from them and never pays back.
	"--js-flags=--invocation-count-for-maglev=5000 --invocation-count-for-turbofan=60000",
}

var headlessSwitches = []string{
	"--headless",
	"--hide-scrollbars",
	"--mute-audio",
	// Pages are drawn in software, the same on every machine, and WebGL still works.
	"--disable-gpu",
	"--enable-unsafe-swiftshader",
	// With no mouse attached, pages would be told that they cannot be hovered.
	"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
}

var disabledFeatures = []string{
	// Tasks after input would wait for a frame.
	"DeferRendererTasksAfterInput",
	// Each navigation would build a new frame host.
	"RenderDocument",
	// A script would be parsed as it arrives, even where the process has it compiled from the flow before.
	"ScriptStreaming",
	"PaintHolding", "Prerender2", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
	// These call home or open their own windows.
	"AutofillServerCommunication", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate",
}

func enabledFeatures() []string {
	// A screenshot then takes the next frame as it is drawn, and does not wait for it to be shown.
	features := []string{"CDPScreenshotNewSurface"}
	// This saves a process and a hop for each request on Linux, where the network service has no sandbox to lose.
	if runtime.GOOS == "linux" {
		features = append(features, "NetworkServiceInProcess2")
	}
	return features
}

// switches builds the command line. A user's lists of features add to ours, as Chromium reads only the last of each.
func switches(options Options, profile string) []string {
	const enable, disable = "--enable-features=", "--disable-features="
	all := slices.Concat(quietSwitches, drivingSwitches, []string{"--user-data-dir=" + profile})
	if !options.Headed {
		all = append(all, headlessSwitches...)
	}
	if os.Geteuid() == 0 {
		all = append(all, "--no-sandbox") // Chromium refuses to start as root with its sandbox.
	}
	enabled, disabled := enabledFeatures(), slices.Clone(disabledFeatures)
	for _, extra := range options.Args {
		if features, found := strings.CutPrefix(extra, enable); found {
			enabled = append(enabled, features)
		} else if features, found := strings.CutPrefix(extra, disable); found {
			disabled = append(disabled, features)
		} else {
			all = append(all, extra)
		}
	}
	return append(all, enable+strings.Join(enabled, ","), disable+strings.Join(disabled, ","))
}
