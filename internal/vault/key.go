package vault

import (
	"errors"
	"os"
	"strings"
	"time"

	"filippo.io/age"
	"github.com/zalando/go-keyring"

	"github.com/waymark/waymark/internal/diag"
)

// KeyVariable names the environment variable that holds the key: an age identity, or any other text as a passphrase.
const KeyVariable = "WAYMARK_SECRET_KEY"

// One entry serves all of a user's vaults, so that a project can be moved or renamed.
const keyringService, keyringAccount = "waymark", "secret-key"

// keyringTimeout leaves a person time to unlock it. A system that has no keyring says so at once.
const keyringTimeout = 20 * time.Second

// passphraseCost is age's default, as scrypt's log2(N). Tests lower it.
var passphraseCost = 18

type key struct {
	identity  age.Identity
	recipient age.Recipient
	source    string
}

// NewKey returns a new value for KeyVariable.
func NewKey() (string, error) {
	identity, err := age.GenerateX25519Identity()
	if err != nil {
		return "", diag.From(err)
	}
	return identity.String(), nil
}

func findKey(fromKeyring func() (string, error)) (*key, error) {
	if text := strings.TrimSpace(os.Getenv(KeyVariable)); text != "" {
		return parseKey(text, KeyVariable)
	}
	text, err := withDeadline(fromKeyring)
	if errors.Is(err, keyring.ErrNotFound) {
		return nil, diag.New(diag.Environment, "the system's keyring has no key for the secrets").
			WithHint("set %s to the key that they were stored with, or remove the file to start again", KeyVariable)
	} else if err != nil {
		return nil, diag.New(diag.Environment, "there is no key: %s is not set, and the system's keyring cannot be used (%v)", KeyVariable, err).
			WithHint("set %s; `waymark secret key` prints a new key, if no secrets are stored yet", KeyVariable)
	}
	return parseKey(text, "the system's keyring")
}

func parseKey(text, source string) (*key, error) {
	// A mistyped identity must not become a passphrase, which the right one would then not open.
	if !strings.Contains(text, "AGE-SECRET-KEY-") {
		return passphraseKey(text, source)
	}
	if identities, err := age.ParseIdentities(strings.NewReader(text)); err == nil {
		switch identity := identities[0].(type) {
		case *age.X25519Identity:
			return &key{identity, identity.Recipient(), source}, nil
		case *age.HybridIdentity:
			return &key{identity, identity.Recipient(), source}, nil
		}
	}
	return nil, diag.New(diag.Environment, "the key from %s looks like an age identity, but is not a valid one", source).
		WithHint("copy it again, whole and without quotes")
}

func passphraseKey(passphrase, source string) (*key, error) {
	identity, err := age.NewScryptIdentity(passphrase)
	if err != nil {
		return nil, err
	}
	recipient, err := age.NewScryptRecipient(passphrase)
	if err != nil {
		return nil, err
	}
	recipient.SetWorkFactor(passphraseCost)
	return &key{identity, recipient, source}, nil
}

func existingKey() (string, error) { return keyring.Get(keyringService, keyringAccount) }

func existingOrNewKey() (string, error) {
	if text, err := existingKey(); !errors.Is(err, keyring.ErrNotFound) {
		return text, err
	}
	text, err := NewKey()
	if err != nil {
		return "", err
	}
	if err := keyring.Set(keyringService, keyringAccount, text); err != nil {
		return "", err
	}
	return existingKey() // Nothing is encrypted to a key that the keyring does not give back.
}

// withDeadline leaves the call running when it gives up, as the keyring library cannot cancel one.
func withDeadline(ask func() (string, error)) (string, error) {
	type answer struct {
		text string
		err  error
	}
	answered := make(chan answer, 1)
	go func() {
		text, err := ask()
		answered <- answer{text, err}
	}()
	select {
	case got := <-answered:
		return got.text, got.err
	case <-time.After(keyringTimeout):
		return "", errors.New("it did not answer in " + keyringTimeout.String())
	}
}
