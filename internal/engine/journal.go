package engine

import (
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// journal is what a session's steps have produced so far. A flow's verdict is read from it and from nothing else, so
// no failure that is recorded can be lost.
type journal struct {
	records     []result.Step
	gathered    []result.Rows
	checkpoints []result.Checkpoint
	lessons     []lesson
	stepsTaken  int
	// tentative counts the running steps that may yet take back what happens inside them, by a retry or as optional.
	tentative int
	// told is how many records OnStep has had.
	told      int
	offRecord bool
}

// mark is how far a journal had come.
type mark struct{ records, gathered, checkpoints int }

func (j *journal) mark() mark { return mark{len(j.records), len(j.gathered), len(j.checkpoints)} }

// forgive turns the records of one failure into skipped steps, which keep its message as a note.
func (j *journal) forgive(since mark, miss *diag.Error) {
	j.excuse(since, "optional", func(failure *diag.Error) bool { return failure.Place == miss.Place && failure.Code == miss.Code })
}

// takeBack does so for all of an attempt's failures, and drops what it has gathered, which the next would gather again.
func (j *journal) takeBack(since mark) {
	j.excuse(since, "tried again", func(*diag.Error) bool { return true })
	j.gathered, j.checkpoints = j.gathered[:since.gathered], j.checkpoints[:since.checkpoints]
}

func (j *journal) excuse(since mark, why string, which func(*diag.Error) bool) {
	for i := since.records; i < len(j.records); i++ {
		if record := &j.records[i]; record.Error != nil && which(record.Error) {
			record.Notes = append(record.Notes, why+": "+record.Error.Message)
			record.Status, record.Error = result.Skipped, nil
		}
	}
}

func (j *journal) append(other *journal) {
	j.records = append(j.records, other.records...)
	j.gathered = append(j.gathered, other.gathered...)
	j.checkpoints = append(j.checkpoints, other.checkpoints...)
	j.lessons = append(j.lessons, other.lessons...)
	j.stepsTaken += other.stepsTaken
}

func (j *journal) firstFailure() *diag.Error {
	if at := slices.IndexFunc(j.records, func(record result.Step) bool { return record.Error != nil }); at >= 0 {
		return j.records[at].Error
	}
	return nil
}

func (s *Session) enter(records ...result.Step) {
	s.records = append(s.records, records...)
	for ; s.tentative == 0 && !s.offRecord && s.told < len(s.records); s.told++ {
		if s.config.OnStep != nil {
			s.config.OnStep(s.records[s.told].Brief())
		}
	}
}
