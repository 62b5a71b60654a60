//go:build unix

package main

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func (s *shop) freePort() int {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(s, err)
	require.NoError(s, free.Close())
	return free.Addr().(*net.TCPAddr).Port
}

// startServer runs an installed program with a config file, and returns its address once it listens.
func (s *shop) startServer(name, config string, port int) (address string) {
	program, err := exec.LookPath(name)
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/" + name)
	}
	if err != nil && os.Getenv("CI") == "" {
		s.Skip(name, " is not installed")
	}
	require.NoError(s, err)
	server := exec.Command(program, config)
	require.NoError(s, server.Start())
	s.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	address = fmt.Sprint("127.0.0.1:", port)
	s.eventually(name+" listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return address
}

// pool puts PgBouncer, in session mode and otherwise as it comes, between the program and its database.
func (s *shop) pool() {
	direct, err := url.Parse(s.url)
	require.NoError(s, err)
	port := s.freePort()
	password, _ := direct.User.Password()
	config := fmt.Sprintf("[databases]\n* = host=%s port=%s user=%s password=%s\n", direct.Hostname(), direct.Port(), direct.User.Username(), password) +
		fmt.Sprintf("[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\n", port) +
		"unix_socket_dir =\nauth_type = any\npool_mode = session\ndefault_pool_size = 60\n"
	if os.Getuid() == 0 {
		config += "user = nobody\n" // it refuses to run as root
	}
	direct.Host = s.startServer("pgbouncer", s.write("pgbouncer.ini", config), port)
	s.env = append(s.env, "DATABASE_URL="+direct.String())
}

func TestItWorksThroughPgBouncerInSessionMode(t *testing.T) {
	t.Parallel()
	g := &guarded{shop: newShop(t)}
	g.pool()
	g.hook, g.hookURL = g.receiver()
	g.load("a", header+parts(1, 3, "10", 5))
	g.list("one,a,S0001,,\n")
	p := g.serveHook()
	g.shows("one", 5)
	g.load("b", header+parts(1, 1, "9", 2))
	g.shows("one", 5+2)
	require.Len(t, search(t, p, "K1001-7", "").Products, 1)
}
