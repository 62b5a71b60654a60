//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePrivateServerIsSharedAndKeepsItsData(t *testing.T) {
	t.Parallel()
	s := &shop{TB: t, dir: t.TempDir(), env: []string{"DATABASE_URL="}, isReal: true}
	running := s.path("aggregator-data/postgres/data/postmaster.pid")
	s.load("a", header+parts(1, 3, "10", 5))
	require.NoFileExists(t, running)

	p := s.serve()
	require.Len(t, s.offers(), 3)
	require.FileExists(t, running, "serve still uses it")
	require.NoError(t, p.Process.Signal(syscall.SIGTERM))
	require.Zero(t, p.exitCode(), p.log.String())
	require.NoFileExists(t, running)
}

// Run as root, this covers an ordinary user; the other tests cover whoever runs them.
func TestThePrivateServerWorksForAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	dir, err := os.MkdirTemp("", "aggregator-user-")
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	program, err := os.ReadFile(build(t, "../aggregator"))
	require.NoError(t, errors.Join(err, os.Chmod(dir, 0o777), os.WriteFile(filepath.Join(dir, "aggregator"), program, 0o755),
		os.WriteFile(filepath.Join(dir, "a.csv"), []byte(header+parts(1, 3, "10", 5)), 0o644)))
	cmd := exec.Command("sh", "-c", "./aggregator load -supplier a a.csv && ./aggregator export")
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH")}
	if os.Geteuid() == 0 {
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, string(output))
	require.Contains(t, string(output), "a,S0003,P")
}

func TestTheDemoDeliversAZeroAndFillsThePages(t *testing.T) {
	t.Parallel()
	output, err := exec.Command(build(t, "demo"), "-once", "-aggregator", build(t, "../aggregator")).CombinedOutput()
	require.NoError(t, err, string(output))
	require.Contains(t, string(output), "got quantity 0 for BRAKE-PADS")
	require.Contains(t, string(output), "Now try the pages")
}
