package explorer_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"example.com/galperin/internal/testenv"
)

type object = map[string]any

// A session drives a browser through the W3C's WebDriver.
type session struct {
	*testing.T
	address string
}

func (s session) send(method, path string, body, result any) error {
	text, _ := json.Marshal(body)
	request, _ := http.NewRequest(method, s.address+path, bytes.NewReader(text))
	response, err := (&http.Client{Timeout: 3 * time.Minute}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s %v", path, reply.Value, err)
	}
	return json.Unmarshal(reply.Value, &result)
}

func (s session) post(path string, body, result any) {
	s.Helper()
	if err := s.send(http.MethodPost, path, body, result); err != nil {
		s.Fatal(err)
	}
}

// evaluate returns the value of an expression or its promise, as text.
func (s session) evaluate(expression string) (value string) {
	s.Helper()
	s.post("/execute/sync", object{"args": []any{}, "script": "const $ = (s) => document.querySelector(s); return Promise.resolve(" + expression + ").then(String)"}, &value)
	return value
}

func (s session) await(condition string) {
	s.Helper()
	for start := time.Now(); s.evaluate("Boolean("+condition+")") != "true"; time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			s.Fatalf("it never held that %s\nThe page shows:\n%s", condition, s.evaluate("document.body.innerText"))
		}
	}
}

func (s session) element(selector string) (path string) {
	s.Helper()
	s.evaluate(fmt.Sprintf(`$(%q).scrollIntoView({ block: "center" })`, selector))
	var found map[string]string
	s.post("/element", object{"using": "css selector", "value": selector}, &found)
	for _, id := range found {
		path = "/element/" + id
	}
	return path
}

func (s session) click(selector string) {
	s.Helper()
	s.post(s.element(selector)+"/click", object{}, nil)
}

// startSession runs a driver, whose last argument is to take a port, on a screen of its own.
func startSession(t *testing.T, capabilities object, driver ...string) session {
	if !testenv.Cases(false, true) {
		t.Skip("starts another browser, under GALPERIN_TEST_ALL")
	}
	testenv.Program(t, driver[0])
	pipe, toPipe, err := os.Pipe()
	screen := exec.CommandContext(t.Context(), testenv.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp")
	screen.Stdout, screen.Cancel = toPipe, func() error { return screen.Process.Signal(os.Interrupt) }
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(err, listenErr, screen.Start(), toPipe.Close()); err != nil {
		t.Fatal(err)
	}
	var display int
	_, err = fmt.Fscan(pipe, &display)
	program := exec.Command(driver[0], append(driver[1:], fmt.Sprint("--port=", listener.Addr().(*net.TCPAddr).Port))...)
	program.Env = append(os.Environ(), fmt.Sprint("DISPLAY=:", display), "HOME="+t.TempDir())
	if err := errors.Join(err, listener.Close(), program.Start()); err != nil {
		t.Fatal(err)
	}
	s := session{t, "http://" + listener.Addr().String()}
	t.Cleanup(func() {
		_ = s.send(http.MethodDelete, "", object{}, nil) // there may be no session
		_ = errors.Join(program.Process.Kill(), program.Wait(), screen.Wait())
	})
	for start := time.Now(); s.send(http.MethodGet, "/status", nil, nil) != nil && time.Since(start) < time.Minute; {
		time.Sleep(50 * time.Millisecond)
	}
	var started struct{ SessionID string }
	s.post("/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &started)
	s.address += "/session/" + started.SessionID
	return s
}

func TestThePageInFirefox(t *testing.T) {
	// The first two make the clock coarse, so that a new worker often reads 0. The rest keep the browser off the network.
	preferences := object{
		"privacy.reduceTimerPrecision": true, "privacy.resistFingerprinting.reduceTimerPrecision.microseconds": 1_000_000,
		"network.dns.disabled": true, "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
	}
	shortVisit(startSession(t, object{"moz:firefoxOptions": object{"prefs": preferences}}, "geckodriver"))
}

func TestThePageInWebKit(t *testing.T) { shortVisit(startSession(t, object{}, "WebKitWebDriver")) }

func shortVisit(s session) {
	s.post("/url", object{"url": "file://" + writePage(s.T) + "#N=2&collision=3"}, nil)
	s.await(`$("#counter").textContent === "3"`)
	s.click("#play")
	s.await(`$("#play").textContent === "Replay" && $("#counter").textContent === "6"`)
	s.click("#higher")
	s.await(`location.hash === "#ratio=100&collision=last" && $("#counter").textContent === "31"`)

	s.evaluate(`$("#share").open = $("#numbers").open = true`)
	s.click("#copy-link")
	s.await(`$("#copy-link").textContent === "Copied"`)
	const control = "\ue009"
	s.post(s.element("#t")+"/value", object{"text": control + "v"}, nil)
	s.await(`$("#t").value === location.href`)

	// A browser may ask where to save, so a file is taken as it is handed over.
	s.evaluate(`(() => {
		const blobs = {}, create = URL.createObjectURL;
		window.files = {};
		URL.createObjectURL = (blob) => { const href = create(blob); blobs[href] = blob; return href; };
		HTMLAnchorElement.prototype.click = function () { window.files[this.download] = blobs[this.href]; };
	})()`)
	s.click("#save-rows")
	s.click("#save-picture")
	s.await(`window.files["blocks.csv"] && window.files["blocks.png"]?.size > 10000`)
	if got, want := s.evaluate(`window.files["blocks.csv"].text()`), galperin(s.T, "trace", "10", "--from", "0", "--format", "csv"); strings.TrimSpace(got) != want {
		s.Errorf("the rows are\n%s\nand trace's\n%s", got, want)
	}
}
