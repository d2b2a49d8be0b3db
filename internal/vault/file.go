package vault

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"filippo.io/age"

	"github.com/waymark/waymark/internal/diag"
)

const formatVersion = 1

// secrets holds bytes, which JSON writes as base64: as a string, a value that is not UTF-8 would be altered.
type secrets map[string][]byte

type document struct {
	Version int     `json:"version"`
	Secrets secrets `json:"secrets"`
}

func (v *Vault) read() (secrets, error) {
	sealed, err := os.ReadFile(v.path)
	if errors.Is(err, fs.ErrNotExist) {
		return secrets{}, nil
	} else if err != nil {
		return nil, diag.New(diag.Environment, "cannot read the secrets: %v", err).WithHint("check the file's permissions")
	}
	if _, err := age.ExtractHeader(bytes.NewReader(sealed)); err != nil {
		return nil, damaged()
	}
	if v.key == nil {
		if v.key, err = findKey(existingKey); err != nil {
			return nil, err
		}
	}
	opened, err := age.Decrypt(bytes.NewReader(sealed), v.key.identity)
	if _, wrongKey := errors.AsType[*age.NoIdentityMatchError](err); wrongKey {
		return nil, diag.New(diag.Environment, "the key from %s does not open the secrets", v.key.source).
			WithHint("set %s to the key that they were stored with (unset it for the keyring's), or remove the file to start again", KeyVariable)
	} else if err != nil {
		return nil, damaged()
	}
	plain, err := io.ReadAll(opened)
	if err != nil {
		return nil, damaged()
	}
	return parse(plain)
}

func parse(plain []byte) (secrets, error) {
	var stored document
	// A later format may not fit the type, and Unmarshal fills in the version all the same.
	err := json.Unmarshal(plain, &stored)
	if stored.Version > formatVersion {
		return nil, diag.New(diag.Invalid, "the secrets are in format %d, and this Waymark reads up to %d", stored.Version, formatVersion).
			WithHint("update Waymark")
	}
	if err != nil || stored.Version < 1 || stored.Secrets == nil {
		return nil, damaged()
	}
	return stored.Secrets, nil
}

// write follows a read, so a key is still missing only where there is no file that a new one would lock out.
func (v *Vault) write(stored secrets) (err error) {
	if v.key == nil {
		if v.key, err = findKey(existingOrNewKey); err != nil {
			return err
		}
	}
	plain, err := json.Marshal(document{Version: formatVersion, Secrets: stored})
	if err != nil {
		return err
	}
	sealed, err := age.EncryptReader(bytes.NewReader(plain), v.key.recipient)
	if err != nil {
		return err
	}
	if err := replace(v.path, sealed); err != nil {
		return cannotWrite(err)
	}
	return nil
}

func replace(path string, content io.Reader) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".waymark-*.tmp") // Its mode is 0600.
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = io.Copy(draft, content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func damaged() error {
	return diag.New(diag.Invalid, "the file is damaged, or is not Waymark's secrets").
		WithHint("restore it from a backup, or remove it and set the secrets again")
}

func cannotWrite(err error) error {
	return diag.New(diag.Environment, "cannot write the secrets: %v", err).WithHint("check the folder's permissions and free space")
}
