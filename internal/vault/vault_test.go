package vault

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"filippo.io/age"
	"github.com/zalando/go-keyring"

	"github.com/waymark/waymark/internal/diag"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newPath gives a test a vault that does not exist yet, an empty keyring, and a value for KeyVariable.
func newPath(t *testing.T, key string) string {
	t.Helper()
	keyring.MockInit()
	passphraseCost = 10
	t.Setenv(KeyVariable, key)
	return filepath.Join(t.TempDir(), "new", "secrets.age")
}

func newKey(t *testing.T) string {
	t.Helper()
	key, err := NewKey()
	must(t, err)
	return key
}

func expectSecret(t *testing.T, vault *Vault, name, want string) {
	t.Helper()
	if got, found, err := vault.Get(name); got != want || found != (want != "") || err != nil {
		t.Errorf("%s: got %q, %v, %v; want %q", name, got, found, err, want)
	}
}

func expectError(t *testing.T, err error, code diag.Code, message string) {
	t.Helper()
	if got := diag.From(err); got.Code != code || !strings.Contains(got.Message, message) || got.Hint == "" {
		t.Errorf("got %#v, want %s: %s", got, code, message)
	}
}

func TestSecretsLastWithEachKindOfKey(t *testing.T) {
	hybrid, err := age.GenerateHybridIdentity()
	must(t, err)
	for kind, key := range map[string]string{
		"keyring": "", "identity": newKey(t) + "\n", "identity file": "# a comment\n" + hybrid.String(), "passphrase": "green tea",
	} {
		t.Run(kind, func(t *testing.T) {
			path := newPath(t, key)
			must(t, Open(path).Set("token", "old"))
			vault := Open(path)
			for name, value := range map[string]string{"token": "plain-text\n\xff", "card": "4242", "gone": "x"} {
				must(t, vault.Set(name, value))
			}
			for _, want := range []bool{true, false} {
				if found, err := vault.Remove("gone"); found != want || err != nil {
					t.Errorf("Remove gave %v, %v", found, err)
				}
			}
			expectSecret(t, vault, "gone", "")
			expectSecret(t, Open(path), "token", "plain-text\n\xff")
			if names, err := Open(path).Names(); !slices.Equal(names, []string{"card", "token"}) {
				t.Errorf("got %v, %v", names, err)
			}
			if sealed, _ := os.ReadFile(path); bytes.Contains(sealed, []byte("token")) {
				t.Error("a name is readable")
			}
			if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode() != 0o600 {
				t.Errorf("the mode is %v", info.Mode())
			}
		})
	}
}

// The fixture must never be written again: it stands for the files that users have.
func TestFormat1StillOpens(t *testing.T) {
	newPath(t, "the passphrase of the fixture")
	expectSecret(t, Open("testdata/format-1.age"), "password", "thé vert\n")
}

func TestWithoutAKeyring(t *testing.T) {
	vault := Open(newPath(t, ""))
	keyring.MockInitWithError(errors.New("no bus"))
	expectSecret(t, vault, "a", "")
	if found, err := vault.Remove("a"); found || err != nil {
		t.Errorf("Remove gave %v, %v", found, err)
	}
	expectError(t, vault.Set("a", "1"), diag.Environment, KeyVariable+" is not set")
	expectSecret(t, vault, "a", "")
	expectError(t, vault.Set("", "1"), diag.Usage, "name")
}

func TestWrongKeysChangeNothing(t *testing.T) {
	right := newKey(t)
	path := newPath(t, right)
	must(t, Open(path).Set("a", "1"))
	for key, message := range map[string]string{
		newKey(t): "does not open", "a passphrase": "does not open", right[:40]: "not a valid one", "": "has no key",
	} {
		t.Setenv(KeyVariable, key)
		_, _, err := Open(path).Get("a")
		expectError(t, err, diag.Environment, message)
		expectError(t, Open(path).Set("a", "2"), diag.Environment, message)
	}
	if _, err := existingKey(); !errors.Is(err, keyring.ErrNotFound) {
		t.Errorf("a key was made for a file that it cannot open: %v", err)
	}
	t.Setenv(KeyVariable, right)
	expectSecret(t, Open(path), "a", "1")
}

func TestUnreadableFilesAreNeverOverwritten(t *testing.T) {
	path := newPath(t, newKey(t))
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	key, err := findKey(nil)
	must(t, err)
	seal := func(plain string) string {
		reader, err := age.EncryptReader(strings.NewReader(plain), key.recipient)
		must(t, err)
		sealed, err := io.ReadAll(reader)
		must(t, err)
		return string(sealed)
	}
	good := seal(`{"version": 1, "secrets": {}}`)
	for content, message := range map[string]string{
		"": "damaged", "text": "damaged", good[:len(good)-1]: "damaged", seal("{}"): "damaged",
		seal(`{"secrets": [1], "version": 2}`): "format 2",
	} {
		must(t, os.WriteFile(path, []byte(content), 0o600))
		_, err := Open(path).Names()
		expectError(t, err, diag.Invalid, message)
		expectError(t, Open(path).Set("a", "1"), diag.Invalid, message)
		if after, _ := os.ReadFile(path); string(after) != content {
			t.Errorf("%q was overwritten", content)
		}
	}
}

func TestFileIsReadOnce(t *testing.T) {
	path := newPath(t, newKey(t))
	must(t, Open(path).Set("a", "1"))
	vault := Open(path)
	expectSecret(t, vault, "a", "1")
	must(t, os.Remove(path))
	expectSecret(t, vault, "a", "1")
}

func TestWritersDoNotLoseEachOthersSecrets(t *testing.T) {
	path := newPath(t, newKey(t))
	var writing sync.WaitGroup
	for number := range 10 {
		writing.Go(func() {
			if err := Open(path).Set(strconv.Itoa(number), "x"); err != nil {
				t.Error(err)
			}
		})
	}
	writing.Wait()
	if names, err := Open(path).Names(); len(names) != 10 {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestNothingHangs(t *testing.T) {
	path := newPath(t, newKey(t))
	lock, err := Open(path).lock()
	must(t, err)
	defer lock.Close()
	synctest.Test(t, func(t *testing.T) {
		expectError(t, Open(path).Set("a", "1"), diag.Environment, "another process")
	})
	t.Setenv(KeyVariable, "")
	synctest.Test(t, func(t *testing.T) {
		_, err := findKey(func() (string, error) {
			time.Sleep(time.Hour)
			return "", nil
		})
		expectError(t, err, diag.Environment, "did not answer")
		time.Sleep(time.Hour)
	})
}
