package process

// Each run is a job object, which its children inherit, and which ends them all
// when it is closed. Windows counts a job's memory as committed, not resident.

import (
	"os/exec"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// commitMargin lets a job commit this many times its limit before allocations
// fail, so that a program that keeps taking memory is seen to pass the limit.
const commitMargin = 2

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

type tracker struct{}

type tree struct {
	cmd *exec.Cmd
	mu  sync.Mutex
	job windows.Handle // 0 once closed
}

func newTracker() *tracker { return &tracker{} }

func (*tracker) close() {}

// raiseStackLimit can do nothing: a program's stack is fixed when it is linked.
func raiseStackLimit(int64) (restore func()) { return func() {} }

func (*tracker) start(cmd *exec.Cmd, _ bool, limit int64, _ func()) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	info := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{JobMemoryLimit: uintptr(commitMargin * limit)}
	info.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION | windows.JOB_OBJECT_LIMIT_JOB_MEMORY
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)))
	// The program is held until it is in the job, or it could start a child outside.
	cmd.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED}
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		cmd.Process.WithHandle(func(process uintptr) {
			if err = windows.AssignProcessToJobObject(job, windows.Handle(process)); err != nil {
				windows.TerminateProcess(windows.Handle(process), 1)
			}
			resumeProcess.Call(process)
		})
	}
	if err != nil {
		windows.CloseHandle(job)
		return nil, err
	}
	return &tree{cmd: cmd, job: job}, nil
}

func (*tree) held() int64 { return 0 }

func (t *tree) kill() {
	t.cmd.Process.Kill()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.job != 0 {
		windows.TerminateJobObject(t.job, 1)
	}
}

func (t *tree) wait() error { return t.cmd.Wait() }

func (t *tree) finish() (least, most int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	windows.QueryInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil)
	windows.CloseHandle(t.job)
	t.job = 0
	return int64(info.PeakJobMemoryUsed), int64(info.PeakJobMemoryUsed)
}
