package process

import (
	"io"
	"os"
	"strings"
	"time"
)

// pipeGrace is how long the output of a program that has ended may stay open. It
// runs out only if a process that could not be killed holds the pipe.
const pipeGrace = time.Second

// A capture is a pipe that keeps the ends of what is written to it.
type capture struct {
	r, w *os.File
	kept chan string
}

// newCapture keeps the first bytes. If more come it calls overflow, and keeps the
// last bytes too.
func newCapture(first int64, last int, overflow func()) (*capture, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{r, w, make(chan string, 1)}
	go func() {
		var head strings.Builder
		if n, _ := io.CopyN(&head, r, first+1); n <= first {
			c.kept <- head.String()
			return
		}
		overflow()
		end := tail{size: last}
		if n, _ := io.Copy(&end, r); n > int64(last) && last > 0 {
			head.WriteString("\n…\n")
		}
		head.Write(end.bytes)
		c.kept <- head.String()
	}()
	return c, nil
}

// text returns what was kept, once every writer has gone.
func (c *capture) text() string {
	c.w.Close()
	defer time.AfterFunc(pipeGrace, c.close).Stop()
	return <-c.kept
}

func (c *capture) close() {
	c.r.Close()
	c.w.Close()
}

// A tail keeps the last bytes that are written to it.
type tail struct {
	size  int
	bytes []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.bytes = append(t.bytes, p[max(0, len(p)-t.size):]...)
	t.bytes = t.bytes[max(0, len(t.bytes)-t.size):]
	return len(p), nil
}
