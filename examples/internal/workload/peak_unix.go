//go:build unix

package workload

import (
	"runtime"
	"syscall"
)

// PeakMegabytes returns the most memory that a process held.
func PeakMegabytes(usage *syscall.Rusage) float64 {
	if runtime.GOOS == "darwin" { // which counts bytes
		return float64(usage.Maxrss) / 1e6
	}
	return float64(usage.Maxrss) * 1024 / 1e6
}
