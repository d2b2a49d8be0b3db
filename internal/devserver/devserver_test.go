package devserver

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/diag"
)

// roles are the programs that the test binary plays when run as: BINARY ROLE ADDRESS.
var roles = map[string]func(address string){
	"serve": func(address string) {
		ending := make(chan os.Signal, 1)
		signal.Notify(ending, syscall.SIGTERM, os.Interrupt)
		go serve(address, 3)
		<-ending
		_ = os.WriteFile("asked-to-end", nil, 0o600)
	},
	"stubborn": func(address string) {
		signal.Ignore(syscall.SIGTERM)
		serve(address, 0)
	},
	"broken": func(address string) { serve(address, 1<<30) },
	"silent": func(string) {
		fmt.Println("compiling")
		time.Sleep(time.Minute)
	},
	"fail": func(string) {
		fmt.Fprintln(os.Stderr, strings.Repeat("noise\n", 5000)+"\x1b[31mport taken\x1b[0m")
		os.Exit(3)
	},
}

func serve(address string, failures int32) {
	time.AfterFunc(time.Minute, func() { os.Exit(1) }) // Even a failed test leaves nothing for long.
	var requests atomic.Int32
	_ = http.ListenAndServe(address, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) <= failures {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		w.WriteHeader(http.StatusNotFound)
	}))
}

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && roles[os.Args[1]] != nil {
		roles[os.Args[1]](os.Args[2])
		return
	}
	m.Run()
}

func commandFor(role, address string) string {
	self, _ := os.Executable()
	return `"` + self + `" ` + role + " " + address
}

func playing(t *testing.T, role string) Options {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	address := listener.Addr().String()
	return Options{Command: commandFor(role, address), Dir: t.TempDir(), URL: "http://" + address}
}

func mustStart(t *testing.T, options Options) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel() // The server outlives it.
	stop, err := Start(ctx, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	return stop
}

func expectStatus(t *testing.T, options Options, want int) {
	t.Helper()
	if got, err := probe(t.Context(), options.URL); got != want {
		t.Errorf("got status %d (%v), want %d", got, err, want)
	}
}

func TestStartWaitsAndStopAsksFirst(t *testing.T) {
	options := playing(t, "serve")
	stop := mustStart(t, options)
	expectStatus(t, options, http.StatusNotFound)
	stop()
	expectStatus(t, options, 0)
	if _, err := os.Stat(filepath.Join(options.Dir, "asked-to-end")); err != nil {
		t.Error(err)
	}
}

func TestARunningServerIsLeftAlone(t *testing.T) {
	running := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	defer running.Close()
	options := playing(t, "fail")
	options.URL = running.URL
	mustStart(t, options)()
	expectStatus(t, options, http.StatusBadGateway)
}

func TestFailures(t *testing.T) {
	hung := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	t.Cleanup(hung.Close)
	hurry := func(o *Options) { o.Timeout = 3 * time.Second }
	for name, c := range map[string]struct {
		role           string
		change         func(*Options)
		code           diag.Code
		message, found string
	}{
		"exit":       {"fail", func(*Options) {}, diag.Environment, "exit status 3", strings.Repeat("noise\n", tailLines-1) + "port taken"},
		"timeout":    {"silent", hurry, diag.Environment, "did not answer in 3s", "compiling"},
		"status":     {"broken", hurry, diag.Environment, "status 503", ""},
		"ended":      {"", func(o *Options) { o.Command, o.Timeout = "echo bye", time.Second }, diag.Environment, "command ended", "bye"},
		"hung":       {"fail", func(o *Options) { o.URL, o.Timeout = hung.URL, time.Second }, diag.Environment, "neither answered", ""},
		"no folder":  {"serve", func(o *Options) { o.Dir += "/none" }, diag.Environment, "none", ""},
		"no command": {"", func(o *Options) { o.Command = "" }, diag.Invalid, "no command", ""},
		"no scheme":  {"serve", func(o *Options) { o.URL = "localhost:3000" }, diag.Invalid, "not an HTTP address", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := playing(t, c.role)
			own := options
			c.change(&options)
			_, err := Start(t.Context(), options)
			if got := diag.From(err); got.Code != c.code || !strings.Contains(got.Message, c.message) || got.Found != c.found {
				t.Errorf("got %#v", got)
			}
			expectStatus(t, own, 0)
		})
	}
}

func TestInterruptionEndsTheCommand(t *testing.T) {
	options := playing(t, "broken")
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if _, err := Start(ctx, options); !diag.Is(err, diag.Interrupted) {
		t.Errorf("got %v", err)
	}
	expectStatus(t, options, 0)
}
