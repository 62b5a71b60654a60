//go:build unix

package workload

import (
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"
)

// Usage is what one run of a program took.
type Usage struct{ Seconds, Megabytes float64 }

// Measure runs a command, and returns its time and its peak memory.
func Measure(cmd *exec.Cmd) (Usage, error) {
	// Linux starts a child's peak at its parent's, so that is brought down first. Elsewhere there is no such file.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return Usage{}, err
	}
	return Usage{time.Since(start).Seconds(), Megabytes(cmd.ProcessState)}, nil
}

// Megabytes returns the peak memory of a process that has ended.
func Megabytes(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1e6
	if runtime.GOOS == "darwin" { // which alone counts bytes
		return peak
	}
	return peak * 1024
}
