//go:build !amd64

package step

// kernelSets lists the kernels that this processor can run, fastest first.
func kernelSets() []kernelSet { return []kernelSet{plainKernels()} }
