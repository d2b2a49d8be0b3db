// Package vault keeps named secrets in one file, encrypted with age.
package vault

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/waymark/waymark/internal/diag"
)

const lockTimeout = 30 * time.Second

// Vault is safe for concurrent use, and processes may share its file. It reads the file once, and again only to
// change it.
type Vault struct {
	path    string
	mutex   sync.Mutex
	key     *key
	secrets secrets // Nil until read.
	failure error   // Kept too, so that a silent keyring is waited for once.
}

// Open names the file, which need not exist.
func Open(path string) *Vault { return &Vault{path: path} }

// Get returns a secret.
func (v *Vault) Get(name string) (value string, found bool, err error) {
	stored, err := v.cached()
	data, found := stored[name]
	return string(data), found, err
}

// Names lists the secrets in alphabetical order.
func (v *Vault) Names() ([]string, error) {
	stored, err := v.cached()
	return slices.Sorted(maps.Keys(stored)), err
}

// Set adds or replaces a secret.
func (v *Vault) Set(name, value string) error {
	if name == "" {
		return diag.New(diag.Usage, "a secret needs a name").WithHint("use the name of the flow's variable")
	}
	return v.update(func(stored secrets) bool {
		stored[name] = []byte(value)
		return true
	})
}

// Remove deletes a secret, and reports whether there was one.
func (v *Vault) Remove(name string) (found bool, err error) {
	if _, err := os.Stat(v.path); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	err = v.update(func(stored secrets) bool {
		_, found = stored[name]
		delete(stored, name)
		return found
	})
	return found && err == nil, err
}

func (v *Vault) cached() (secrets, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.secrets == nil && v.failure == nil {
		v.secrets, v.failure = v.read()
	}
	return v.secrets, v.placed(v.failure)
}

func (v *Vault) update(change func(secrets) (changed bool)) error {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	lock, err := v.lock()
	if err != nil {
		return v.placed(err)
	}
	defer lock.Close()
	stored, err := v.read()
	if err == nil && change(stored) {
		err = v.write(stored)
	}
	if err == nil {
		v.secrets, v.failure = stored, nil
	}
	return v.placed(err)
}

// lock uses a file of its own, as the vault's is replaced at every write.
func (v *Vault) lock() (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(v.path), 0o700); err != nil {
		return nil, cannotWrite(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(v.path + ".lock")
	_, err := lock.TryLockContext(ctx, 10*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, diag.New(diag.Environment, "another process has held the secrets for %v", lockTimeout).
			WithHint("try again when the other `waymark secret` has ended")
	} else if err != nil {
		return nil, cannotWrite(err)
	}
	return lock, nil
}

func (v *Vault) placed(err error) error {
	if err == nil {
		return nil
	}
	return diag.From(err).At(diag.Place{File: v.path})
}
