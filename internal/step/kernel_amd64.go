package step

import "golang.org/x/sys/cpu"

// kernelSets lists the kernels that this processor can run, fastest first.
// GODEBUG=cpu.avx512f=off rules out the first, and cpu.avx2=off the second too.
func kernelSets() []kernelSet {
	sets := []kernelSet{
		{
			name: "AVX-512", slowdown: 1, lanes32: 8 * 16, lanes64: 8 * 8,
			float32:   [3]kernel[float32]{coefficients32AVX512, quotient32AVX512, reflection32AVX512},
			float64:   [3]kernel[float64]{coefficients64AVX512, quotient64AVX512, reflection64AVX512},
			byProduct: [3]kernel[float64]{coefficients64AVX512, quotientByProduct64AVX512, reflectionByProduct64AVX512},
		},
		{
			name: "AVX2", slowdown: 1.5, lanes32: 4 * 8, lanes64: 4 * 4,
			float32:   [3]kernel[float32]{coefficients32AVX2, quotient32AVX2, reflection32AVX2},
			float64:   [3]kernel[float64]{coefficients64AVX2, quotient64AVX2, reflection64AVX2},
			byProduct: [3]kernel[float64]{coefficients64AVX2, quotientByProduct64AVX2, reflectionByProduct64AVX2},
		},
		plainKernels(),
	}
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return sets[2:]
	case !cpu.X86.HasAVX512F:
		return sets[1:]
	}
	return sets
}

func coefficients32AVX2(l *lanes[float32], rounds int)
func quotient32AVX2(l *lanes[float32], rounds int)
func reflection32AVX2(l *lanes[float32], rounds int)
func coefficients64AVX2(l *lanes[float64], rounds int)
func quotient64AVX2(l *lanes[float64], rounds int)
func reflection64AVX2(l *lanes[float64], rounds int)
func quotientByProduct64AVX2(l *lanes[float64], rounds int)
func reflectionByProduct64AVX2(l *lanes[float64], rounds int)

func coefficients32AVX512(l *lanes[float32], rounds int)
func quotient32AVX512(l *lanes[float32], rounds int)
func reflection32AVX512(l *lanes[float32], rounds int)
func coefficients64AVX512(l *lanes[float64], rounds int)
func quotient64AVX512(l *lanes[float64], rounds int)
func reflection64AVX512(l *lanes[float64], rounds int)
func quotientByProduct64AVX512(l *lanes[float64], rounds int)
func reflectionByProduct64AVX512(l *lanes[float64], rounds int)
