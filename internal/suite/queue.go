package suite

import "sync"

// Each calls do for every job, so many at a time, and never for two of one serial name at once.
func Each(jobs Jobs, workers int, do func(index int)) {
	q := &queue{jobs: jobs, busy: map[string]bool{}, waiting: map[string][]int{}}
	var working sync.WaitGroup
	for range min(workers, jobs.Len()) {
		working.Go(func() {
			for index := q.next(""); index >= 0; index = q.next(jobs.Serial(index)) {
				do(index)
			}
		})
	}
	working.Wait()
}

type queue struct {
	jobs Jobs

	mu sync.Mutex
	// cursor is the first job that no worker has looked at.
	cursor int
	// A serial name is busy while a worker runs its jobs. That worker also runs those that come to wait meanwhile.
	busy    map[string]bool
	waiting map[string][]int
}

// next gives a worker that has held a serial name its next job, or -1.
func (q *queue) next(held string) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	if waiting := q.waiting[held]; len(waiting) > 0 {
		q.waiting[held] = waiting[1:]
		return waiting[0]
	}
	delete(q.busy, held)
	for q.cursor < q.jobs.Len() {
		index := q.cursor
		q.cursor++
		name := q.jobs.Serial(index)
		if !q.busy[name] {
			q.busy[name] = name != ""
			return index
		}
		q.waiting[name] = append(q.waiting[name], index)
	}
	return -1
}
