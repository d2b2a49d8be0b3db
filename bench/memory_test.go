package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReadsThePeakFromAStatusFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "status")
	if err := os.WriteFile(path, []byte("Name:\tnode\nVmHWM:\t  153600 kB\nVmRSS:\t    1024 kB\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, ok := parseMiB(procField(path, "VmHWM")); !ok || got != 150 {
		t.Errorf("got %v, %v; want 150", got, ok)
	}
	if _, ok := parseMiB(procField(path, "VmSwap")); ok {
		t.Error("read a field that is not there")
	}
}

func TestLargestAndSumOfPeaks(t *testing.T) {
	o := outcome{memory: memoryPeaks{"10": 120, "11": 180, "12": 150}}
	if largest, sum := o.largestProcessMiB(), o.allProcessesMiB(); largest != 180 || sum != 450 {
		t.Errorf("got %v and %v, want 180 and 450", largest, sum)
	}
}
