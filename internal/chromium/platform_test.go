package chromium

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/waymark/waymark/internal/driver"
)

func TestEachSystemsUsualBrowsersAreTriedAfterTheShell(t *testing.T) {
	getenv := func(name string) string { return map[string]string{"ProgramFiles(x86)": `C:\Programs`}[name] }
	for system, want := range map[string]string{
		"linux":   "microsoft-edge",
		"darwin":  filepath.FromSlash("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
		"windows": `C:\Programs\Microsoft\Edge\Application\msedge.exe`,
	} {
		if all := candidates(system, getenv); !isHeadlessShell(all[0]) || !slices.Contains(all, want) {
			t.Errorf("%s: %q", system, all)
		}
	}
}

func TestMacShortcutsNameTheirCommand(t *testing.T) {
	stroke := driver.Stroke{Key: "a", Down: true}
	if event := keyEvent(stroke, metaBit, "darwin"); !slices.Equal(event.Commands, []string{"selectAll"}) || event.Text != "" {
		t.Errorf("on macOS: %+v", event)
	}
	if event := keyEvent(stroke, metaBit, "linux"); event.Commands != nil {
		t.Errorf("on Linux: %+v", event)
	}
}

func TestTheSandboxIsOffOnlyForRoot(t *testing.T) {
	if off := slices.Contains(switches(Options{}, "profile"), "--no-sandbox"); off != (os.Geteuid() == 0) {
		t.Errorf("the sandbox is off: %v", off)
	}
}

func TestASweepSparesTheProfilesOfLiveRuns(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	live, errLive := newProfile()
	dead, errDead := newProfile()
	if errLive != nil || errDead != nil {
		t.Fatal(errLive, errDead)
	}
	defer live.remove()
	if err := dead.lock.Unlock(); err != nil {
		t.Fatal(err)
	}
	sweepProfiles()
	if left, _ := filepath.Glob(filepath.Join(os.TempDir(), profilePattern)); !slices.Equal(left, []string{live.dir}) {
		t.Errorf("left %q, want only %q", left, live.dir)
	}
}
