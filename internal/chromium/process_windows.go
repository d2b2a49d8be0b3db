package chromium

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// handOver lets the browser inherit the pipe's ends and names them on its command line. A process group of its own
// keeps Ctrl-C from reaching the browser before the flows have ended.
func handOver(command *exec.Cmd, reads, writes *os.File) error {
	handles := []syscall.Handle{syscall.Handle(reads.Fd()), syscall.Handle(writes.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	command.Args = append(command.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	command.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles, CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return nil
}

// killTree needs only the browser: its children are in a job that ends with it.
func killTree(browser *os.Process) {
	_ = browser.Kill() // It fails only if the browser is gone already.
}
