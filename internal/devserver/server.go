package devserver

import (
	"io"
	"os"
	"time"
)

// grace is how long the server may take to end when asked.
var grace = 5 * time.Second

// server is a running command.
type server struct {
	tree    *tree
	output  tail
	pipe    *os.File
	input   *os.File
	drained chan struct{}
	exited  chan struct{}
	exit    error
}

// launch calls onFailure if the command ends with an error. One that ends well may have left a server running.
func launch(command, dir string, onFailure func()) (*server, error) {
	if _, err := os.Stat(dir); dir != "" && err != nil {
		return nil, err
	}
	// The pipes are our own, as those of exec are closed when the shell ends, under any children that it leaves.
	pipe, childOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childOutput.Close()
	// Some development servers end when their input does, so it stays open.
	childInput, input, err := os.Pipe()
	if err != nil {
		pipe.Close()
		return nil, err
	}
	defer childInput.Close()
	shell := shellCommand(command)
	shell.Dir, shell.Stdin, shell.Stdout, shell.Stderr = dir, childInput, childOutput, childOutput
	s := &server{pipe: pipe, input: input, drained: make(chan struct{}), exited: make(chan struct{})}
	if s.tree, err = startTree(shell); err != nil {
		pipe.Close()
		input.Close()
		return nil, err
	}
	go func() {
		_, _ = io.Copy(&s.output, pipe)
		close(s.drained)
	}()
	go func() {
		s.exit = shell.Wait()
		close(s.exited)
		if s.exit != nil {
			onFailure()
		}
	}()
	return s, nil
}

func (s *server) outcome() (ended bool, err error) {
	select {
	case <-s.exited:
		return true, s.exit
	default:
		return false, nil
	}
}

func (s *server) stop() {
	s.tree.askToEnd()
	if !s.awaitEnd() {
		s.tree.kill()
		s.awaitEnd()
	}
	s.tree.release()
	s.input.Close()
	// A daemon that left the tree may hold the pipe for ever.
	patience := time.Now().Add(250 * time.Millisecond)
	for _, done := range []chan struct{}{s.exited, s.drained} {
		select {
		case <-done:
		case <-time.After(time.Until(patience)):
		}
	}
	s.pipe.Close()
}

func (s *server) awaitEnd() bool {
	for deadline := time.Now().Add(grace); s.tree.survey(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
