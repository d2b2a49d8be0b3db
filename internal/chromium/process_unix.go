//go:build unix

package chromium

import (
	"os"
	"os/exec"
	"syscall"
)

// handOver gives the pipe's ends to the browser as descriptors 3 and 4. A process group of its own keeps Ctrl-C from
// reaching the browser before the flows have ended.
func handOver(command *exec.Cmd, reads, writes *os.File) error {
	command.ExtraFiles = []*os.File{reads, writes}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

func killTree(browser *os.Process) {
	_ = syscall.Kill(-browser.Pid, syscall.SIGKILL) // It fails only if they are gone already.
}
