package examples_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark"
)

// The administrator that the apps script creates.
const (
	user     = "tester"
	password = "tester-pass-1"
)

func TestExamples(t *testing.T) {
	shared := os.Getenv("WAYMARK_SHARED")
	if shared == "" {
		t.Skip("WAYMARK_SHARED is unset: it names the folder of the apps script, which starts Gitea")
	}
	baseURL := startGitea(t, filepath.Join(shared, "apps"))
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	// One that a run by hand has left must not pass for this run's.
	scraped := filepath.Join(project, "users.csv")
	if err := os.RemoveAll(scraped); err != nil {
		t.Fatal(err)
	}

	waymark.Test(t, waymark.Options{
		BaseURL: baseURL,
		Vars:    map[string]string{"user": user, "password": password, "reviewerPassword": "reviewer-pass-1"},
	}, project)

	checkScrapedUsers(t, scraped)
	if left := list(t, baseURL+"/api/v1/user/repos", "name"); len(left) > 0 {
		t.Errorf("repositories are left: %v", left)
	}
	if left := list(t, baseURL+"/api/v1/admin/users", "login"); !slices.Equal(left, []string{"reviewer", user}) {
		t.Errorf("the accounts are %v, want only reviewer and %s", left, user)
	}
}

func checkScrapedUsers(t *testing.T, path string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff")))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	const accounts = 55
	if len(records) != 1+accounts || len(records[0]) < 3 || !slices.Equal(records[0][:3], []string{"ID", "Username", "Email Address"}) {
		t.Fatalf("want a header and %d rows, got:\n%s", accounts, text)
	}
	prefix := strings.TrimSuffix(records[1][1], "-1")
	for i, row := range records[1:] {
		if name := fmt.Sprintf("%s-%d", prefix, i+1); row[1] != name || row[2] != name+"@example.test" {
			t.Errorf("row %d is %q, want %s", i+1, row, name)
		}
	}
}

// list gives one field of each item that Gitea's API lists, sorted.
func list(t *testing.T, url, field string) []string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.SetBasicAuth(user, password)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var items []map[string]any
	if err := json.NewDecoder(response.Body).Decode(&items); err != nil {
		t.Fatalf("%s answered %s: %v", url, response.Status, err)
	}
	var values []string
	for _, item := range items {
		values = append(values, fmt.Sprint(item[field]))
	}
	slices.Sort(values)
	return values
}

// startGitea serves a new Gitea until the test ends, and returns its address.
func startGitea(t *testing.T, script string) string {
	t.Helper()
	port := freePort(t)
	var output bytes.Buffer
	// The script replaces itself with the server, so the end of the test's context kills the server.
	cmd := exec.CommandContext(t.Context(), script, "start", "gitea", port)
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.WaitDelay = 5 * time.Second
	var exitErr error
	exited := make(chan struct{})
	go func() {
		exitErr = cmd.Run()
		close(exited)
	}()
	t.Cleanup(func() { <-exited })

	baseURL := "http://127.0.0.1:" + port
	client := http.Client{Timeout: 5 * time.Second}
	deadline := time.After(5 * time.Minute) // it may have to be installed first
	for {
		select {
		case <-exited:
			t.Fatalf("Gitea stopped: %v\n%s", exitErr, output.Bytes())
		case <-deadline:
			t.Fatal("Gitea never answered")
		case <-time.After(100 * time.Millisecond):
			if response, err := client.Get(baseURL); err == nil {
				response.Body.Close()
				return baseURL
			}
		}
	}
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}
