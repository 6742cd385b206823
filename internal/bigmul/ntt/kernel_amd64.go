package ntt

import (
	"math"
	"math/big"

	"golang.org/x/sys/cpu"
)

// kernels lists those that this processor can run, the fastest first.
func kernels() []*kernel {
	var list []*kernel
	if x := &cpu.X86; x.HasAVX2 && x.HasFMA && x.HasBMI2 {
		list = append(list, avx2)
	}
	return append(list, plain)
}

// avx2 holds a residue as a float64 that is a whole number. Its generator
// argues that no step loses a bit.
var avx2 = &kernel{
	name:      "AVX2",
	crossover: 64,
	describe: func(p prime) (uint64, uint64) {
		return math.Float64bits(float64(p)), math.Float64bits(1 / float64(p))
	},
	float:    true,
	load:     loadAVX2,
	forward2: forward2AVX2, inverse2: inverse2AVX2,
	forward4: forward4AVX2, inverse4: inverse4AVX2,
	multiply: [...]func(*modulus, []row, []row, []row, []node, uint64, bool){
		multiply4AVX2, multiply5AVX2, multiply6AVX2, multiply7AVX2,
	},
	unload: unloadAVX2,
	garner: garnerAVX2,
	carry:  carryBMI2,
}

func loadAVX2(mod *modulus, a []row, x []big.Word, from, quarter int)
func forward2AVX2(mod *modulus, a []row, half, width int, roots *node)
func inverse2AVX2(mod *modulus, a []row, half, width int, roots *node)
func forward4AVX2(mod *modulus, a []row, quarter, width int, nodes []node)
func inverse4AVX2(mod *modulus, a []row, quarter, width int, nodes []node)
func multiply4AVX2(mod *modulus, z, x, y []row, nodes []node, scale uint64, add bool)
func multiply5AVX2(mod *modulus, z, x, y []row, nodes []node, scale uint64, add bool)
func multiply6AVX2(mod *modulus, z, x, y []row, nodes []node, scale uint64, add bool)
func multiply7AVX2(mod *modulus, z, x, y []row, nodes []node, scale uint64, add bool)
func unloadAVX2(mod *modulus, a []row)
func garnerAVX2(mods *[3]modulus, a, b, c []row)
func carryBMI2(z []big.Word, a, b, c []row, over *[2]uint64)
