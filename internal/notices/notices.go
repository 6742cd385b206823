// Package notices holds the notices that the licences of other people's code and
// fonts ask to go with every copy.
package notices

import _ "embed"

//go:generate go run ./generate program.txt example.com/galperin/cmd/galperin linux/amd64 darwin/arm64 windows/amd64
//go:generate go run ./generate explorer.txt example.com/galperin/internal/explorer/wasm wasip1/wasm

// Program covers what the galperin command links, on any system.
//
//go:embed program.txt
var Program string

// Explorer covers what the engine in the explorer's page links.
//
//go:embed explorer.txt
var Explorer string
