//go:build amd64 || arm64

package process

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"

	"example.com/galperin/internal/testenv"
)

func second[T any](_ T, err error) error { return err }

func number(name string) int {
	n, _ := strconv.Atoi(os.Getenv(name))
	return n
}

// attempts are what a confined program must not be able to do, each to something
// that the test has made. A signal of 0 only asks for the right to send one.
var attempts = map[string]func(file string) error{
	"read":        func(file string) error { return second(os.ReadFile(file)) },
	"list":        func(file string) error { return second(os.ReadDir(filepath.Dir(file))) },
	"overwrite":   func(file string) error { return os.WriteFile(file, []byte("lost"), 0o600) },
	"create":      func(file string) error { return os.WriteFile(file+".new", nil, 0o600) },
	"remove":      os.Remove,
	"move":        func(file string) error { return os.Rename(file, "moved") },
	"link":        func(file string) error { return os.Link(file, "linked") },
	"follow link": func(file string) error { return errors.Join(os.Symlink(file, "link"), second(os.ReadFile("link"))) },
	"truncate":    func(file string) error { return os.Truncate(file, 0) },
	"chmod":       func(file string) error { return os.Chmod(file, 0o644) },
	"chown":       func(file string) error { return os.Chown(file, os.Getuid(), os.Getgid()) },
	"touch":       func(file string) error { return os.Chtimes(file, time.Now(), time.Now()) },
	"tcp":         func(string) error { return second(net.Dial("tcp", os.Getenv("TCP"))) },
	"udp":         func(string) error { return second(net.Dial("udp", os.Getenv("UDP"))) },
	"unix":        func(string) error { return second(net.Dial("unix", os.Getenv("UNIX"))) },
	"multipath tcp": func(string) error {
		var dialer net.Dialer
		dialer.SetMultipathTCP(true)
		return second(dialer.Dial("tcp", os.Getenv("TCP")))
	},
	"datagram pair": func(string) error { return second(unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)) },
	"signal":        func(string) error { return unix.Kill(number("OTHER"), 0) },
	"limit":         func(string) error { return unix.Prlimit(number("OTHER"), unix.RLIMIT_CORE, &unix.Rlimit{}, nil) },
	"renice":        func(string) error { return unix.Setpriority(unix.PRIO_PROCESS, number("OTHER"), 19) },
	"command line":  func(string) error { return second(os.ReadFile("/proc/" + os.Getenv("OTHER") + "/cmdline")) },
}

// The test binary makes the attempts that it is asked for, and prints those that succeed.
func init() {
	switch os.Getenv("ATTEMPT") {
	case "outside":
		for name, attempt := range attempts {
			if attempt(filepath.Join(os.Getenv("OUTSIDE"), name)) == nil {
				fmt.Println(name)
			}
		}
		if errors.Join(os.Mkdir("sub", 0o700), os.WriteFile("sub/own", nil, 0o600), os.Remove("sub/own")) != nil {
			os.Exit(1)
		}
	case "starter":
		thread, local := number("THREAD"), []unix.Iovec{{Base: new(byte), Len: 1}}
		fmt.Print(unix.Kill(thread, 0), ", ", unix.Tgkill(os.Getppid(), thread, 0), ", ",
			second(unix.ProcessVMReadv(thread, local, []unix.RemoteIovec{{Len: 1}}, 0)), ", ", second(os.ReadFile(fmt.Sprintf("/proc/%d/environ", thread))), ", ",
			second(os.ReadFile(fmt.Sprintf("/proc/%d/environ", os.Getppid()))))
	default:
		return
	}
	os.Exit(0)
}

func confine(t *testing.T, dir string, more ...string) *Confinement {
	if !CanConfine() {
		testenv.Missing(t, errors.New("this system has no Landlock"))
	}
	c, err := Confine(dir, append(more, os.Args[0], "/usr", "/lib", "/lib64", "/etc/ld.so.cache", "/no/such/path"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestConfinement(t *testing.T) {
	defer func(real landlock.Config) { newest = real }(newest)
	for name, kernel := range map[string]landlock.Config{"unconfined": {}, "Linux 5.13": landlock.V1, "Linux 6.8": landlock.V4, "this kernel": newest} {
		t.Run(name, func(t *testing.T) {
			outside := t.TempDir()
			for name := range attempts {
				os.WriteFile(filepath.Join(outside, name), []byte("mine"), 0o600)
			}
			tcp, udp := must(net.Listen("tcp", "127.0.0.1:0")), must(net.ListenPacket("udp", "127.0.0.1:0"))
			socket, other := must(net.Listen("unix", filepath.Join(outside, "s"))), exec.Command("sleep", "600")
			must(0, other.Start())
			defer func() { _ = errors.Join(tcp.Close(), udp.Close(), socket.Close(), other.Process.Kill(), other.Wait()) }()

			c := Command{Args: os.Args[:1], Dir: t.TempDir(), Env: []string{"ATTEMPT=outside", "OUTSIDE=" + outside, fmt.Sprint("OTHER=", other.Process.Pid),
				"TCP=" + tcp.Addr().String(), "UDP=" + udp.LocalAddr().String(), "UNIX=" + socket.Addr().String()}}
			want := len(attempts)
			if name != "unconfined" {
				newest = kernel
				c.Confinement, want = confine(t, c.Dir), 0
			}
			if r := run(t, c, generous); strings.Count(r.Stdout, "\n") != want || r.Crash != "" {
				t.Errorf("want %d to succeed: %+v", want, r)
			}
			if text, _ := os.ReadFile(filepath.Join(outside, "overwrite")); want == 0 && string(text) != "mine" {
				t.Errorf("the file holds %q", text)
			}
		})
	}
}

func TestAProgramCannotReachTheThreadThatStartedIt(t *testing.T) {
	var said []byte
	err := confine(t, t.TempDir(), "/proc").onThread(func() (err error) {
		cmd := exec.Command(os.Args[0])
		cmd.Env = []string{"ATTEMPT=starter", fmt.Sprint("THREAD=", unix.Gettid())}
		said, err = cmd.Output()
		return err
	})
	if err != nil || strings.Count(string(said), unix.EPERM.Error()) != 3 || strings.Count(string(said), unix.EACCES.Error()) != 2 {
		t.Errorf("%v: %s", err, said)
	}
}

func TestAnInheritedFileIsNotPassedOn(t *testing.T) {
	inherited := must(unix.Open(filepath.Join(t.TempDir(), "log"), unix.O_CREAT|unix.O_WRONLY, 0o600))
	defer unix.Close(inherited)
	c := Command{Args: []string{testenv.Program(t, "bash"), "-c", fmt.Sprint("echo >&", inherited)}}
	before := run(t, c, generous)
	c.Confinement = confine(t, t.TempDir())
	if after := run(t, c, generous); before.Crash != "" || !strings.Contains(after.Stderr, "descriptor") {
		t.Errorf("%+v, and then %+v", before, after)
	}
}

func TestThisProcessKeepsItsRights(t *testing.T) {
	c, file := confine(t, t.TempDir()), filepath.Join(t.TempDir(), "file")
	for range 50 {
		if c.onThread(func() error { return os.WriteFile(file, nil, 0o600) }) == nil {
			t.Fatal("a confined thread wrote outside")
		}
		runtime.Gosched()
		must(0, os.WriteFile(file, nil, 0o600))
	}
}

func TestACrashStartsNoDumpHandler(t *testing.T) {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_CORE, &limit); limit.Max == 0 {
		t.Skip("the limit cannot be raised to 1 here")
	}
	if r := run(t, shell("grep core /proc/self/limits"), generous); !strings.Contains(strings.Join(strings.Fields(r.Stdout), " "), "size 1 1 bytes") {
		t.Errorf("%+v", r)
	}
}
