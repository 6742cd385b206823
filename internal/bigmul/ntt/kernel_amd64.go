package ntt

import (
	"math/big"

	"golang.org/x/sys/cpu"
)

// kernels lists those that this processor can run, the fastest first.
func kernels() []*kernel {
	var list []*kernel
	x := &cpu.X86
	if x.HasAVX2 && x.HasFMA && x.HasBMI2 {
		if x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ {
			if x.HasAVX512VBMI && x.HasAVX512IFMA {
				list = append(list, ifma)
			}
			list = append(list, avx512)
		}
		list = append(list, avx2)
	}
	return append(list, plain)
}

// ifma holds a residue in the low 52 bits of its word. Its generator argues
// that no value outgrows them.
var ifma = &kernel{
	name:     "AVX-512 IFMA",
	lanes:    8,
	roots:    []monomial{{0, 2}, {0, 1}, {1, 1}, {0, -2}, {0, -1}, {-1, -1}},
	tuning:   Crossovers{School: 6, Transform: 190, Quotient: 72, Decimal: 150},
	radix:    52,
	load:     loadIFMA,
	forward2: forward2IFMA, inverse2: inverse2IFMA,
	forward4: forward4IFMA, inverse4: inverse4IFMA,
	multiply: [...]leafProduct{multiply4IFMA, multiply5IFMA, multiply6IFMA, multiply7IFMA},
	unload:   unloadIFMA,
	garner:   garnerIFMA,
	carry:    carryIFMA,
	turn:     turnIFMA,
	school:   schoolIFMA,
}

// avx2 holds a residue as a float64 that is a whole number. Its generator
// argues that no step loses a bit.
var avx2 = &kernel{
	name:     "AVX2",
	lanes:    4,
	roots:    radix4Roots,
	tuning:   Crossovers{Transform: 64, Quotient: 180, Decimal: 350},
	float:    true,
	load:     loadAVX2,
	forward2: forward2AVX2, inverse2: inverse2AVX2,
	forward4: forward4AVX2, inverse4: inverse4AVX2,
	multiply: [...]leafProduct{multiply4AVX2, multiply5AVX2, multiply6AVX2, multiply7AVX2},
	unload:   unloadAVX2,
	garner:   garnerAVX2,
	carry:    carryAVX2,
	turn:     turnAVX2,
}

// avx512 is avx2 in twice as many lanes.
var avx512 = &kernel{
	name:     "AVX-512F",
	lanes:    8,
	roots:    radix4Roots,
	tuning:   Crossovers{Transform: 84, Quotient: 220, Decimal: 1000},
	float:    true,
	load:     loadAVX512,
	forward2: forward2AVX512, inverse2: inverse2AVX512,
	forward4: forward4AVX512, inverse4: inverse4AVX512,
	multiply: [...]leafProduct{multiply4AVX512, multiply5AVX512, multiply6AVX512, multiply7AVX512},
	unload:   unloadAVX512,
	garner:   garnerAVX512,
	carry:    carryAVX512,
	turn:     turnAVX512,
}

func loadIFMA(mod *modulus, a []uint64, x []big.Word, from, segment int)
func forward2IFMA(mod *modulus, a []uint64, part, width int, nodes []uint64)
func inverse2IFMA(mod *modulus, a []uint64, part, width int, nodes []uint64)
func forward4IFMA(mod *modulus, a []uint64, part, width int, nodes []uint64)
func inverse4IFMA(mod *modulus, a []uint64, part, width int, nodes []uint64)
func multiply4IFMA(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply5IFMA(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply6IFMA(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply7IFMA(mod *modulus, z, x, y, nodes []uint64, add bool)
func unloadIFMA(mod *modulus, a []uint64, scale uint64)
func garnerIFMA(mods *[3]modulus, a, b, c []uint64)
func carryIFMA(z []big.Word, a, b, c []uint64, over *[2]uint64)
func turnIFMA(mod *modulus, z, x []uint64, by *[maxRoots]uint64)
func schoolIFMA(z, x, y []big.Word)

func loadAVX2(mod *modulus, a []uint64, x []big.Word, from, segment int)
func forward2AVX2(mod *modulus, a []uint64, part, width int, nodes []uint64)
func inverse2AVX2(mod *modulus, a []uint64, part, width int, nodes []uint64)
func forward4AVX2(mod *modulus, a []uint64, part, width int, nodes []uint64)
func inverse4AVX2(mod *modulus, a []uint64, part, width int, nodes []uint64)
func multiply4AVX2(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply5AVX2(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply6AVX2(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply7AVX2(mod *modulus, z, x, y, nodes []uint64, add bool)
func unloadAVX2(mod *modulus, a []uint64, scale uint64)
func garnerAVX2(mods *[3]modulus, a, b, c []uint64)
func carryAVX2(z []big.Word, a, b, c []uint64, over *[2]uint64)
func turnAVX2(mod *modulus, z, x []uint64, by *[maxRoots]uint64)

func loadAVX512(mod *modulus, a []uint64, x []big.Word, from, segment int)
func forward2AVX512(mod *modulus, a []uint64, part, width int, nodes []uint64)
func inverse2AVX512(mod *modulus, a []uint64, part, width int, nodes []uint64)
func forward4AVX512(mod *modulus, a []uint64, part, width int, nodes []uint64)
func inverse4AVX512(mod *modulus, a []uint64, part, width int, nodes []uint64)
func multiply4AVX512(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply5AVX512(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply6AVX512(mod *modulus, z, x, y, nodes []uint64, add bool)
func multiply7AVX512(mod *modulus, z, x, y, nodes []uint64, add bool)
func unloadAVX512(mod *modulus, a []uint64, scale uint64)
func garnerAVX512(mods *[3]modulus, a, b, c []uint64)
func carryAVX512(z []big.Word, a, b, c []uint64, over *[2]uint64)
func turnAVX512(mod *modulus, z, x []uint64, by *[maxRoots]uint64)
