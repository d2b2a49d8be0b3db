package history

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// largestContent is that of a file or of one run's record.
const largestContent = 1 << 30

// The options are valid. One coder at a time, with a small window, keeps them to a few megabytes.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(largestContent))
		return decoder
	})
)

// Files is a folder of compressed files, each named after its content, so that equal ones are there once.
type Files struct{ folder string }

// FilesIn does not make the folder until a file is put in it.
func FilesIn(folder string) Files { return Files{folder} }

var soundID = regexp.MustCompile(`^[0-9a-f]{32}$`)

const packedEnding = ".zst"

func (f Files) path(id result.FileID) string {
	return filepath.Join(f.folder, string(id[:2]), string(id)+packedEnding)
}

// Put keeps content under its id. A reader never sees a part of it.
func (f Files) Put(id result.FileID, content []byte) error {
	path := f.path(id)
	// One that is damaged, as by a power cut, is replaced.
	if _, err := f.Read(id); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft := path + "." + newToken()
	err := os.WriteFile(draft, packer().EncodeAll(content, nil), 0o644)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // A prune removes it otherwise.
	}
	return err
}

// Read returns a file's content, once it has checked that against its id.
func (f Files) Read(id result.FileID) ([]byte, error) {
	if !soundID.MatchString(string(id)) {
		return nil, diag.New(diag.File, "%q is not the id of a file", id)
	}
	packed, err := os.ReadFile(f.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.New(diag.File, "the history's file %s is missing", f.path(id))
	} else if err != nil {
		return nil, diag.New(diag.File, "cannot read a file of the history: %v", err)
	}
	content, err := unpacker().DecodeAll(packed, nil)
	if err != nil || result.IDOf(content) != id {
		return nil, diag.New(diag.File, "the history's file %s is damaged", f.path(id))
	}
	return content, nil
}
