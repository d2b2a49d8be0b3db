package suite_test

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/suite"
)

// sleepers take longer the earlier they are, so that they end out of order.
type sleepers struct {
	serials []string
	mu      sync.Mutex
	running map[string]int
	most    map[string]int
}

func (s *sleepers) Len() int                { return len(s.serials) }
func (s *sleepers) Serial(index int) string { return s.serials[index] }
func (s *sleepers) NotRun(int) result.Flow  { return result.Flow{Status: result.Skipped} }

func (s *sleepers) Run(_ context.Context, index int) result.Flow {
	count := func(by int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, name := range []string{s.serials[index], "all"} {
			s.running[name] += by
			s.most[name] = max(s.most[name], s.running[name])
		}
	}
	count(1)
	time.Sleep(time.Duration(s.Len()-index) * time.Second)
	count(-1)
	return result.Flow{Name: strconv.Itoa(index), Status: result.Passed}
}

func TestSerialFlowsNeverOverlapAndRecordsComeInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jobs := &sleepers{serials: []string{"a", "a", "a", "b", "", "b", "", "a"}, running: map[string]int{}, most: map[string]int{}}
		var names []string
		summary := suite.Run(t.Context(), jobs, 4, func(_ int, record result.Flow) { names = append(names, record.Name) })
		if jobs.most["a"] != 1 || jobs.most["b"] != 1 || jobs.most["all"] != 4 {
			t.Errorf("the most at once were %v", jobs.most)
		}
		if !slices.Equal(names, []string{"0", "1", "2", "3", "4", "5", "6", "7"}) || summary.Counts[result.Passed] != 8 {
			t.Errorf("got %q and %+v", names, summary)
		}
	})
}
