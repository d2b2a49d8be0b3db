//go:build !unix

package main

import "os/exec"

func runWithChildren(command *exec.Cmd) error { return command.Run() }
