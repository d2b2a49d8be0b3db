//go:build unix

package devserver

import (
	"fmt"
	"io"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"
)

// watcherScript is told the tree's process groups, a line at a time. Its input closes when this process dies, however
// that happens, and it then ends the groups of the last line.
const watcherScript = `while read -r line; do groups=$line; done
[ -n "$groups" ] || exit
kill -s TERM -- $groups
sleep 2
kill -s KILL -- $groups`

// surveyInterval keeps the watcher up to date: groups come and go, and the id of one that has gone may be reused.
const surveyInterval = 2 * time.Second

// tree is the shell's process group, and the groups that its descendants have made for themselves.
type tree struct {
	mutex     sync.Mutex
	groups    []int
	watcher   *exec.Cmd
	toWatcher io.WriteCloser
	released  chan struct{}
}

type process struct {
	id, parent, group int
	zombie            bool
}

// shellCommand has a session of its own, which the terminal's Ctrl-C does not reach.
func shellCommand(command string) *exec.Cmd {
	shell := exec.Command("/bin/sh", "-c", command)
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return shell
}

func startTree(shell *exec.Cmd) (_ *tree, err error) {
	t := &tree{watcher: shellCommand(watcherScript), released: make(chan struct{})}
	if t.toWatcher, err = t.watcher.StdinPipe(); err != nil {
		return nil, err
	}
	if err := t.watcher.Start(); err != nil {
		return nil, err
	}
	if err := shell.Start(); err != nil {
		t.release()
		return nil, err
	}
	t.groups = []int{shell.Process.Pid}
	t.tellWatcher()
	go func() {
		for {
			select {
			case <-t.released:
				return
			case <-time.After(surveyInterval):
				t.survey()
			}
		}
	}()
	return t, nil
}

// survey brings the groups up to date, and reports whether any of their processes still runs.
func (t *tree) survey() (alive bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer t.tellWatcher()
	t.groups = slices.DeleteFunc(t.groups, func(group int) bool { return syscall.Kill(-group, 0) == syscall.ESRCH })
	processes, err := listProcesses()
	if err != nil {
		return len(t.groups) > 0
	}
	groupOf := map[int]int{}
	for _, p := range processes {
		groupOf[p.id] = p.group
	}
	for i := 0; i < len(t.groups); i++ { // The groups grow on the way.
		for _, p := range processes {
			if groupOf[p.parent] == t.groups[i] && p.group > 1 && !slices.Contains(t.groups, p.group) {
				t.groups = append(t.groups, p.group)
			}
			// In a container with no init, nothing ever collects an orphan that has ended.
			alive = alive || p.group == t.groups[i] && !p.zombie
		}
	}
	return alive
}

func (t *tree) tellWatcher() {
	var line []byte
	for _, group := range t.groups {
		line = fmt.Appendf(line, "-%d ", group)
	}
	_, _ = t.toWatcher.Write(append(line, '\n'))
}

func (t *tree) askToEnd() { t.signal(syscall.SIGTERM) }

func (t *tree) kill() { t.signal(syscall.SIGKILL) }

func (t *tree) signal(signal syscall.Signal) {
	t.survey()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, group := range t.groups {
		_ = syscall.Kill(-group, signal)
	}
}

func (t *tree) release() {
	close(t.released)
	_ = t.watcher.Process.Kill()
	_ = t.watcher.Wait()
}
