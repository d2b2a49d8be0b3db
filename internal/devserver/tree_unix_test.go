//go:build unix

package devserver

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"
)

func init() {
	// Task runners put each task in a group of its own.
	roles["runner"] = func(address string) { _ = shellCommand(commandFor("stubborn", address)).Run() }
	roles["waymark"] = func(address string) {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		_, err := Start(context.Background(), Options{Command: commandFor("runner", address), URL: "http://" + address})
		fmt.Println("started", err)
		<-interrupts
		fmt.Println("interrupted")
		time.Sleep(time.Minute)
	}
}

func TestStopEndsTheWholeTreeByForce(t *testing.T) {
	defer func(usual time.Duration) { grace = usual }(grace)
	grace = 300 * time.Millisecond
	background := playing(t, "stubborn")
	background.Command += " &"
	for _, options := range []Options{background, playing(t, "runner")} {
		mustStart(t, options)()
		expectStatus(t, options, 0)
	}
}

func TestTreeOutlivesCtrlCButNotOurDeath(t *testing.T) {
	options := playing(t, "waymark")
	self, _ := os.Executable()
	waymark := exec.CommandContext(t.Context(), self, "waymark", strings.TrimPrefix(options.URL, "http://"))
	waymark.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := waymark.StdoutPipe()
	if err == nil {
		err = waymark.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(output)
	signalAfter := func(line string, signal syscall.Signal) {
		if lines.Scan(); lines.Text() != line {
			t.Fatalf("got %q, want %q", lines.Text(), line)
		}
		expectStatus(t, options, http.StatusNotFound)
		if err := syscall.Kill(-waymark.Process.Pid, signal); err != nil {
			t.Fatal(err)
		}
	}
	signalAfter("started <nil>", syscall.SIGINT)
	signalAfter("interrupted", syscall.SIGKILL)
	_ = waymark.Wait()
	for deadline := time.Now().Add(15 * time.Second); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if _, err := probe(t.Context(), options.URL); err != nil {
			return
		}
	}
	t.Error("the server still answers")
}
