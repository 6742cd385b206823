package main

import "strings"

// galperin is the whole process, with the words of line as its arguments.
func galperin(line string) contender { return galperinWith(line, process{}) }

// galperinWith is galperin with an environment, an input or an exit code.
func galperinWith(line string, p process) contender {
	p.args, p.budgeted = strings.Fields(line), true
	return built(line, p, (*lab).buildGalperin)
}

// galperinWithout is galperin on the kernel that is left without a processor's feature.
func galperinWithout(line, feature, kernel string) contender {
	c := galperinWith(line, withoutFeature(feature))
	c.name += " # " + kernel
	return c
}

func onAVX2(line string) contender { return galperinWithout(line, "avx512f", "AVX2") }

func withoutFeature(feature string) process {
	return process{env: []string{"GODEBUG=cpu." + feature + "=off"}}
}

// release is galperin as it was last released.
func release(line string) contender { return releaseWith(line, process{}) }

// releaseWithout is release without a processor's feature, such as avx512f.
func releaseWithout(line, feature string) contender {
	return releaseWith(line, withoutFeature(feature))
}

func releaseWith(line string, p process) contender {
	p.args = strings.Fields(line)
	return built("the release", p, (*lab).buildRelease)
}

// cProgram is a C file of the peers folder, timed as a whole process.
func cProgram(name, file string, args ...string) contender {
	return built(name, process{args: args}, cSource{file: file, needs: "a C compiler"}.build)
}

// pythonScript is a script of the peers folder that needs the given modules.
// It prints its answer, and on stderr the seconds that its work took.
func pythonScript(name, file string, modules []string, args ...string) contender {
	p := process{args: append([]string{"-B", peerFile(file)}, args...), selfTimed: true}
	return built(name, p, func(l *lab) (string, error) { return l.python(modules) })
}

func built(name string, p process, find func(*lab) (string, error)) contender {
	var program string
	return contender{name, func(l *lab) (_ result, err error) {
		if program == "" {
			if program, err = find(l); err != nil {
				return result{}, err
			}
		}
		return l.time(program, p)
	}}
}
