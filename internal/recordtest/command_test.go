//go:build linux

package recordtest_test

import (
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/fixture"
)

func newCommandDesk(t *testing.T) *desk {
	return newDesk(t, servePages(t, readSet(t, "testdata/command.txtar")))
}

func recording(t *testing.T, page string, flags ...string) (*desk, *process) {
	d := newCommandDesk(t)
	return d, d.record(t, append(flags, d.site.url+page, "-o", flowFile)...)
}

func (d *desk) expect(t *testing.T, lines ...string) {
	t.Helper()
	parseExpectations(t, strings.Join(lines, "\n")).checkFlow(t, d)
}

// told lists what the pages have said with tell.
func (d *desk) told() string {
	var words []string
	for _, request := range d.site.visited().requests {
		if said, found := strings.CutPrefix(request, "POST /api/reply "); found {
			words = append(words, said)
		}
	}
	return strings.Join(words, ", ")
}

func (d *desk) wasTold(t *testing.T, want string) {
	t.Helper()
	if got := d.told(); got != want {
		t.Errorf("the pages told %q, not %q", got, want)
	}
}

func (d *desk) runTells(t *testing.T, want string) *process {
	t.Helper()
	d.site.beginVisit("")
	run := d.start(t, "waymark", "run", "--strict", "--json", flowFile)
	run.exits(t, 0)
	d.wasTold(t, want)
	return run
}

// shortcut presses Alt+Shift and a key, and waits for the recorder to print a word once more.
func (d *desk) shortcut(t *testing.T, recorder *process, key, word string) {
	t.Helper()
	before := strings.Count(recorder.printed(), word)
	d.do(t, `await press("Alt+Shift+`+key+`")`)
	if !eventually(patience, func() bool { return strings.Count(recorder.printed(), word) > before }) {
		t.Fatalf("Alt+Shift+%s did not print %q", key, word)
	}
}

func TestStepsArePrintedAsTheyCome(t *testing.T) {
	d, recorder := recording(t, "/index.html")
	d.do(t, `await click("text=Green")`)
	recorder.await(t, "click.*Green")
	if !strings.Contains(recorder.stdout.String(), "Recording") {
		t.Error("without --json the progress belongs on standard output")
	}
	recorder.interrupt(t, 0)
	d.do(t, `await click("text=Blue")`)
	d.wasTold(t, "Green, Blue") // The browser is the person's, and stays.
	d.runTells(t, "Green")
}

func TestStopInTheMiddleOfTypingInACrossSiteFrame(t *testing.T) {
	for name, stop := range map[string]func(*testing.T, *desk, *process){
		"signal": func(t *testing.T, _ *desk, recorder *process) { recorder.interrupt(t, 0) },
		"shortcut": func(t *testing.T, d *desk, recorder *process) {
			d.do(t, `await press("Alt+Shift+S")`)
			recorder.exits(t, 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			d, recorder := recording(t, "/framed.html")
			d.do(t, `await write(page.frameLocator("iframe").locator("input"), "Ada Lovel")`)
			stop(t, d, recorder)
			d.do(t, `await see("output:text-is('Ada Lovel')")`)
			d.expect(t, "steps fill=1 key=0")
			d.replay(t, d.outcome(t, pageState), pageState)
		})
	}
}

func TestAFrozenFrameDoesNotHoldUpTheStop(t *testing.T) {
	d, recorder := recording(t, "/framed.html")
	d.do(t, `await write("input", "Ada"); await click(page.frameLocator("iframe").locator("button"))`)
	if !eventually(patience, func() bool { return d.told() == "frozen" }) {
		t.Fatal("the frame did not freeze")
	}
	began := time.Now()
	recorder.interrupt(t, 0)
	if took := time.Since(began); took > 10*time.Second {
		t.Errorf("stopping took %v", took)
	}
	d.expect(t, "steps fill=1 click=1", "has Ada")
}

func TestClosingEndsTheRecordingAndLosesNothing(t *testing.T) {
	for name, closing := range map[string]string{
		"last tab": `await page.close()`,
		"browser":  `(await browser.newBrowserCDPSession()).send("Browser.close").catch(() => {})`,
	} {
		t.Run(name, func(t *testing.T) {
			d, recorder := recording(t, "/index.html")
			d.do(t, `await click("text=Red"); await write("input", "Half a nam");`+closing)
			recorder.exits(t, 0)
			d.expect(t, "steps click=1 fill=1", "has Half a nam", "file "+lockFile)
			d.runTells(t, "Red")
		})
	}
}

func TestATabThatClosesInTheMiddleOfTyping(t *testing.T) {
	d, recorder := recording(t, "/index.html")
	d.do(t, `const first = page;
		await turnTo(await opens("a"));
		await write("input", "Half a nam");
		await page.close();
		await turnTo(first);
		await click("text=Blue")`)
	recorder.interrupt(t, 0)
	d.expect(t, "has (?s)Half a nam.*closeTab.*Blue")
	d.replay(t, d.outcome(t, pageState), pageState)
}

func TestAfterAKillTheStepsAreOnDisk(t *testing.T) {
	d, recorder := recording(t, "/index.html")
	d.do(t, `await click("text=Red"); await write("input", "Ada"); await click("text=Save")`)
	recorder.await(t, "click.*Save")
	time.Sleep(time.Second) // Writing may lag a little behind printing.
	must(t, recorder.command.Process.Kill())
	recorder.exits(t, -1)
	d.start(t, "waymark", "check", flowFile).exits(t, 0)
	d.do(t, `await click("text=Blue")`)
	d.wasTold(t, "Red, saved Ada, Blue")
	d.runTells(t, "Red, saved Ada")
}

func TestPauseKeepsWhatCameBeforeAndLeavesOutTheRest(t *testing.T) {
	d, recorder := recording(t, "/index.html")
	d.do(t, `await write("input", "Ada")`)
	d.shortcut(t, recorder, "P", "Paused")
	d.do(t, `await click("text=Red")`)
	d.shortcut(t, recorder, "P", "Resumed")
	d.do(t, `await click("text=Save")`)
	d.shortcut(t, recorder, "P", "Paused")
	d.do(t, `await page.reload(); await click("text=Green")`)
	recorder.interrupt(t, 0)
	d.wasTold(t, "Red, saved Ada, Green")
	d.expect(t, "steps fill=1 click=1 key|navigate=0")
	d.runTells(t, "saved Ada")
}

func TestUndoTakesBackTheLastSteps(t *testing.T) {
	d, recorder := recording(t, "/index.html")
	d.do(t, `await click("text=Red"); await click("text=Green"); await write("input", "Mistake")`)
	d.shortcut(t, recorder, "Z", "Undone")
	d.shortcut(t, recorder, "Z", "Undone")
	d.do(t, `await click("text=Blue")`)
	recorder.interrupt(t, 0)
	d.expect(t, "steps click=2 fill|type|key=0")
	d.runTells(t, "Red, Blue")
}

func TestPointingAddsAStepAndDoesNotReachThePage(t *testing.T) {
	d, recorder := recording(t, "/index.html", "--no-assertions")
	for _, mode := range [][2]string{{"A", "text=Red"}, {"X", "#total"}, {"C", "text=Green"}} {
		d.shortcut(t, recorder, mode[0], "Point at")
		d.do(t, `await page.mouse.click(...await point("`+mode[1]+`"))`)
	}
	recorder.await(t, "(?s)extract.*checkpoint")
	d.do(t, `await click("text=Blue")`)
	recorder.interrupt(t, 0)
	d.wasTold(t, "Blue")
	d.expect(t, "steps assert=1 extract=1 checkpoint=1 click=1 key=0", "has (?s)assert.*Red.*extract.*checkpoint.*Green.*click")
	if run := d.runTells(t, "Blue"); !containsInOrder(run.stdout.String(), []string{`"outputs"`, "Total: 42"}) {
		t.Error("the extraction did not save the text")
	}
}

func TestEscapeLeavesAMode(t *testing.T) {
	d, recorder := recording(t, "/index.html", "--no-assertions")
	d.shortcut(t, recorder, "A", "Point at")
	d.do(t, `await press("Escape"); await page.waitForTimeout(500); await click("text=Red")`)
	recorder.interrupt(t, 0)
	d.wasTold(t, "Red")
	d.expect(t, "steps click=1 assert|key=0")
}

func TestAFileIsOverwrittenOnlyByForce(t *testing.T) {
	const mine = "steps: [{click: Mine}]\n"
	d := newCommandDesk(t)
	d.write(t, flowFile, mine)
	args := []string{d.site.url + "/index.html", "-o", flowFile}
	refused := d.start(t, "waymark", append([]string{"record", "--cdp", d.address}, args...)...)
	refused.exits(t, 2)
	if !strings.Contains(refused.printed(), "--force") || d.read(flowFile) != mine || d.read(lockFile) != "" {
		t.Errorf("the refusal must name --force and write nothing; the flow is %q", d.read(flowFile))
	}
	recorder := d.record(t, append(args, "--force")...)
	d.do(t, `await click("text=Red")`)
	recorder.interrupt(t, 0)
	d.runTells(t, "Red")
}

const (
	writtenStart = `# Written by hand.
name:   Colours
url: /index.html

steps:
  - fill: { label: 'Name', value: "Ada" }   # spaced oddly
  - id: red
    click: Red
`
	writtenEnd = `  - click:
      role: button
      name: Save
# The end.
`
)

func TestIntoInsertsAndLeavesTheOtherBytes(t *testing.T) {
	for _, after := range []string{"red", "2"} {
		t.Run(after, func(t *testing.T) {
			d := newCommandDesk(t)
			d.write(t, flowFile, writtenStart+writtenEnd)
			recorder := d.record(t, "--into", flowFile, "--after", after)
			d.wasTold(t, "Red")
			if name := d.do(t, `await click("text=Green"); await click("text=Blue"); return page.inputValue("input")`); name != "Ada" {
				t.Errorf("the person's tab has the name %q", name)
			}
			recorder.interrupt(t, 0)
			if text := d.read(flowFile); !strings.HasPrefix(text, writtenStart) || !strings.HasSuffix(text, writtenEnd) {
				t.Error("the rest of the file has changed")
			}
			d.runTells(t, "Red, Green, Blue, saved Ada")
		})
	}
}

func TestIntoRefusesAStepThatIsNotThere(t *testing.T) {
	d := newCommandDesk(t)
	d.write(t, flowFile, writtenStart+writtenEnd)
	for _, after := range []string{"green", "4"} {
		d.start(t, "waymark", "record", "--cdp", d.address, "--into", flowFile, "--after", after).exits(t, 2)
	}
	if d.wasTold(t, ""); d.read(flowFile) != writtenStart+writtenEnd {
		t.Error("the file has changed")
	}
}

func TestOnlyVerifyReplays(t *testing.T) {
	for flag, want := range map[string]string{"--verify": "Red, Red", "--json": "Red"} {
		t.Run(flag[2:], func(t *testing.T) {
			d, recorder := recording(t, "/index.html", flag)
			d.do(t, `await click("text=Red")`)
			recorder.interrupt(t, 0)
			d.wasTold(t, want)
		})
	}
}

func TestVerifyKeepsAFlowThatFails(t *testing.T) {
	d, recorder := recording(t, "/once.html", "--verify")
	d.do(t, `await click("text=Claim")`)
	recorder.interrupt(t, 1)
	d.expect(t, "steps click=1", "file "+lockFile)
}

func TestWithoutAnAddressItOpensAWindow(t *testing.T) {
	executable := fixture.FullBrowser(t)
	if _, err := exec.LookPath("xvfb-run"); err != nil {
		t.Skip("skipped, as it needs xvfb-run")
	}
	needDriver(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	d := &desk{person{address: "http://127.0.0.1:" + port}, servePages(t, readSet(t, "testdata/command.txtar")), t.TempDir(), shortTempDir(t)}
	d.configure(t, "--remote-debugging-port="+port)
	recorder := d.start(t, "xvfb-run", "-a", "env", chromium.BrowserVariable+"="+executable, "waymark", "record", "/index.html", "-o", flowFile)
	recorder.await(t, recordingLine)
	agent := d.do(t, `page = context.pages().find((tab) => tab.url().includes("index.html"));
		await write("input", "Ada");
		await click("text=Save");
		const agent = await page.evaluate("navigator.userAgent");
		await press("Alt+Shift+S").catch(() => {}); // The window may close before the keys are up.
		return agent`)
	if recorder.exits(t, 0); strings.Contains(agent, "Headless") {
		t.Errorf("the browser is %s", agent)
	}
	d.configure(t)
	d.runTells(t, "saved Ada")
}

func TestAFileThatIsEditedMeanwhileIsLeftAlone(t *testing.T) {
	const mine = "steps: [{click: Mine}]\n"
	d, recorder := recording(t, "/index.html")
	d.do(t, `await click("text=Red")`)
	recorder.await(t, "click.*Red")
	d.write(t, flowFile, mine)
	d.do(t, `await click("text=Blue")`)
	recorder.exits(t, 3)
	rescued, _ := filepath.Glob(filepath.Join(d.dir, "_a-*.flow.yaml"))
	if d.read(flowFile) != mine || len(rescued) != 1 || !strings.Contains(d.read(filepath.Base(rescued[0])), "Blue") {
		t.Errorf("the flow is %q, and the steps are in %q", d.read(flowFile), rescued)
	}
}
