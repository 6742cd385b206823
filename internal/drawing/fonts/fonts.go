// Package fonts cuts the Liberation fonts down to the letters that a figure or a
// page uses, so that the file can carry them and look the same everywhere.
package fonts

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"

	"codeberg.org/go-pdf/fpdf"
	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
)

// Subset returns a TrueType file with those of the letters that the face has.
// The same letters give the same bytes, in any order.
func Subset(face font.Face, letters string) []byte {
	var whole bytes.Buffer
	face.Face.WriteSourceTo(nil, &whole) // from memory to memory, which does not fail
	file := fpdf.UTF8CutFont(whole.Bytes(), letters)

	// fpdf misstates the length of the one cmap subtable, and a browser refuses
	// a font in which it is too long. It fills the table, after a 12-byte header.
	sum, cmap := table(file, "cmap")
	binary.BigEndian.PutUint16(cmap[12+2:], uint16(len(cmap)-12))
	binary.BigEndian.PutUint32(sum, checksum(cmap))

	// A word of the head table brings the sum of the whole file to a fixed value.
	_, head := table(file, "head")
	clear(head[8:12])
	binary.BigEndian.PutUint32(head[8:], 0xB1B0AFBA-checksum(file))
	return file
}

// table returns the parts of a font file that are a table's checksum and its content.
func table(file []byte, tag string) (sum, content []byte) {
	entry := file[bytes.Index(file, []byte(tag)):]
	start, length := binary.BigEndian.Uint32(entry[8:]), binary.BigEndian.Uint32(entry[12:])
	return entry[4:8], file[start : start+length]
}

// checksum adds up 32-bit words, of which the last is filled out with zeros.
func checksum(data []byte) (sum uint32) {
	for i, b := range data {
		sum += uint32(b) << (24 - 8*(i%4))
	}
	return sum
}

// Rule returns the CSS rule that adds a subset of the face to the named family.
func Rule(family string, face font.Face, letters string) string {
	style, weight := Style(face.Font)
	return fmt.Sprintf(`@font-face{font-family:%s;font-style:%s;font-weight:%s;src:url(data:font/ttf;base64,%s)}`+"\n",
		family, style, weight, base64.StdEncoding.EncodeToString(Subset(face, letters)))
}

// Style returns a font's style and weight as CSS names them.
func Style(f font.Font) (style, weight string) {
	style, weight = "normal", "normal"
	if f.Style != stdfont.StyleNormal {
		style = "italic"
	}
	if f.Weight > stdfont.WeightNormal {
		weight = "bold"
	}
	return style, weight
}
