package app

import (
	"errors"
	"os"
	"sync"

	"github.com/waymark/waymark/internal/result"
)

// fileSpool holds a run's files for its HTML report, which so does not depend on the history being on, or sound.
type fileSpool struct {
	file *os.File

	mu     sync.Mutex
	size   int64
	places map[result.FileID]stretch
}

type stretch struct {
	start  int64
	length int
}

func newFileSpool() (*fileSpool, error) {
	file, err := os.CreateTemp("", "waymark-report-")
	if err != nil {
		return nil, err
	}
	// Where an open file can be removed, not even kill -9 leaves it behind.
	_ = os.Remove(file.Name())
	return &fileSpool{file: file, places: map[result.FileID]stretch{}}, nil
}

// put leaves out what it cannot write, which the report then shows as missing.
func (s *fileSpool) put(id result.FileID, content []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.places[id]; known {
		return
	}
	if _, err := s.file.WriteAt(content, s.size); err == nil {
		s.places[id], s.size = stretch{s.size, len(content)}, s.size+int64(len(content))
	}
}

// read is for after the last put.
func (s *fileSpool) read(id result.FileID) ([]byte, error) {
	place, known := s.places[id]
	if !known {
		return nil, errors.New("the file was not kept")
	}
	content := make([]byte, place.length)
	_, err := s.file.ReadAt(content, place.start)
	return content, err
}

func (s *fileSpool) close() {
	_ = errors.Join(s.file.Close(), os.Remove(s.file.Name())) // It has mostly been removed already.
}
