//go:build wasip1

// Wasm is package engine as a WebAssembly module, which page/worker.js calls.
// The worker reserves room for a question, writes it there as JSON, and calls serve.
//
// The collector keeps its default pace. On one thread it takes all that is allocated
// during its marking for live, so a slower pace would let memory creep up in play.
package main

import (
	"context"
	"encoding/json"
	"unsafe"

	"example.com/galperin/internal/explorer/engine"
)

var (
	server   engine.Engine
	question []byte
)

//go:wasmexport reserve
func reserve(size int32) unsafe.Pointer {
	question = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(question))
}

//go:wasmexport serve
func serve() {
	var q engine.Question
	if err := json.Unmarshal(question, &q); err != nil {
		send(engine.Reply{Error: err.Error()})
		return
	}
	var reported float64
	send(server.Answer(context.Background(), q, func(done float64) {
		if done >= reported+0.01 {
			reported = done
			send(engine.Reply{Progress: done})
		}
	}))
}

func send(r engine.Reply) {
	text, err := json.Marshal(r)
	if err != nil {
		text, _ = json.Marshal(engine.Reply{Error: "this cannot be drawn: " + err.Error()})
	}
	reply(string(text))
}

//go:wasmimport page reply
func reply(text string)

func main() {}
