//go:build unix

package main

import (
	"os/exec"
	"syscall"
)

// runWithChildren runs a command, and ends the drivers and browsers that it leaves behind.
func runWithChildren(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return err
	}
	err := command.Wait()
	_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // There may be none.
	return err
}
