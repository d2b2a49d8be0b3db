package devserver

import (
	"cmp"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// tree is a job object, whose processes Windows ends when this one dies.
type tree struct {
	job   windows.Handle
	shell uint32
}

// shellCommand has a process group of its own, which Ctrl-C does not reach. It starts suspended, so that it is in the
// job before it has children.
func shellCommand(command string) *exec.Cmd {
	interpreter := cmp.Or(os.Getenv("ComSpec"), "cmd.exe")
	shell := exec.Command(interpreter)
	shell.SysProcAttr = &syscall.SysProcAttr{
		CmdLine:       syscall.EscapeArg(interpreter) + ` /d /s /c "` + command + `"`, // cmd.exe does not unquote as Go quotes.
		CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED,
	}
	return shell
}

func startTree(shell *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job: job}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = shell.Start()
	}
	if err != nil {
		t.release()
		return nil, err
	}
	t.shell = uint32(shell.Process.Pid)
	if err := t.adoptShell(); err != nil {
		_ = shell.Process.Kill()
		_ = shell.Wait()
		t.release()
		return nil, err
	}
	return t, nil
}

func (t *tree) adoptShell() error {
	const rights = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	handle, err := windows.OpenProcess(rights, false, t.shell)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	if err := windows.AssignProcessToJobObject(t.job, handle); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(handle)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// survey reports whether any process of the job still runs.
func (t *tree) survey() (alive bool) {
	var accounting struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		_      [4]int64
		_      [2]uint32
		active uint32
		_      uint32
	}
	err := windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounting)), uint32(unsafe.Sizeof(accounting)), nil)
	return err != nil || accounting.active > 0
}

func (t *tree) askToEnd() {
	if t.survey() && windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, t.shell) != nil {
		t.kill() // Without a console there is no way to ask.
	}
}

func (t *tree) kill() { _ = windows.TerminateJobObject(t.job, 1) }

func (t *tree) release() { _ = windows.CloseHandle(t.job) }
