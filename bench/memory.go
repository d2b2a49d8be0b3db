package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// memoryInterval bounds how much growth just before a process exits can be missed. The kernel keeps earlier peaks.
const memoryInterval = 25 * time.Millisecond

// browserMemoryInterval is longer, because a reading visits every thread of the browser.
const browserMemoryInterval = 250 * time.Millisecond

// memoryPeaks holds the peak resident memory of a tool's own processes in MiB, by process id.
type memoryPeaks map[string]float64

func (o outcome) largestProcessMiB() float64 {
	var largest float64
	for _, peak := range o.memory {
		largest = max(largest, peak)
	}
	return largest
}

func (o outcome) allProcessesMiB() float64 {
	var sum float64
	for _, peak := range o.memory {
		sum += peak
	}
	return sum
}

// watchMemory follows a process and those of its children that run the same executable. That takes in Playwright's
// workers and leaves out the browser.
func watchMemory(pid int) (stop func() memoryPeaks) {
	return watch(memoryInterval, memoryPeaks{}, func(peaks memoryPeaks) memoryPeaks {
		peaks.update(strconv.Itoa(pid))
		return peaks
	})
}

// watchBrowserMemory takes readings of the resident memory of all that a process has started, while there is any.
func watchBrowserMemory(pid int) (stop func() sample) {
	return watch(browserMemoryInterval, nil, func(readings sample) sample {
		if total := descendantsMiB(strconv.Itoa(pid)); total > 0 {
			return append(readings, total)
		}
		return readings
	})
}

// watch updates a state at an interval, until it is asked for.
func watch[T any](interval time.Duration, state T, update func(T) T) (stop func() T) {
	stopped := make(chan T)
	go func() {
		ticks := time.Tick(interval)
		for {
			select {
			case <-ticks:
				state = update(state)
			case stopped <- state:
				return
			}
		}
	}()
	return func() T { return <-stopped }
}

func descendantsMiB(pid string) float64 {
	var total float64
	for _, child := range childProcesses(pid) {
		resident, _ := parseMiB(procField("/proc/"+child+"/status", "VmRSS"))
		total += resident + descendantsMiB(child)
	}
	return total
}

// update passes over whatever it cannot read, since a process may exit at any moment.
func (m memoryPeaks) update(root string) {
	rootExecutable, err := os.Readlink("/proc/" + root + "/exe")
	if err != nil {
		return
	}
	for _, pid := range append(childProcesses(root), root) {
		executable, err := os.Readlink("/proc/" + pid + "/exe")
		if err != nil {
			continue
		}
		if executable != rootExecutable {
			delete(m, pid) // it may have been counted between its fork and its exec
			continue
		}
		if peak, ok := parseMiB(procField("/proc/"+pid+"/status", "VmHWM")); ok {
			m[pid] = peak
		}
	}
}

func childProcesses(pid string) []string {
	var children []string
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children") // fails only on a bad pattern
	for _, list := range lists {
		if text, err := os.ReadFile(list); err == nil {
			children = append(children, strings.Fields(string(text))...)
		}
	}
	return children
}

// procField returns the first value of a name in a file of "name: value" lines, or "" when there is none.
func procField(path, name string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func parseMiB(size string) (float64, bool) {
	var kiB float64
	_, err := fmt.Sscanf(size, "%f kB", &kiB)
	return kiB / 1024, err == nil
}
