// Package private runs a PostgreSQL server for a program that has been given none, and for tests.
package private

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
)

// A Server is a PostgreSQL server on loopback, with its data in a folder. Processes that name the
// same folder share the server, and the last one to close stops it.
type Server struct {
	opts               Options
	dir, bin, password string
	port               atomic.Uint32
	release            func() error

	mu       sync.Mutex
	starting *flock.Flock // held while the server is started or stopped
	using    *flock.Flock // shared by its users
}

// Options are for [Start]. The zero value is ready.
type Options struct {
	// User owns the server's databases, and must stay the same for one folder. The default is partmatch.
	User string
	// Mirror is where the programs are downloaded from, if none are installed.
	Mirror string
	// Throwaway makes a server for tests, which is quicker with many small databases. A crash of the machine can ruin its data.
	Throwaway bool
}

// Start creates the server if need be, and starts it. Under root it runs as postgres or nobody.
// It uses installed programs, or else downloads them.
func Start(ctx context.Context, dir string, opts Options) (_ *Server, err error) {
	opts.User = cmp.Or(opts.User, "partmatch")
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	p := &Server{opts: opts, dir: dir, starting: flock.New(filepath.Join(dir, "starting.lock")), using: flock.New(filepath.Join(dir, "using.lock"))}
	err = p.exclusively(ctx, func() (err error) {
		version, _ := os.ReadFile(filepath.Join(p.cluster(), "PG_VERSION")) // there is none at first
		if p.bin, p.release, err = findBinaries(ctx, strings.TrimSpace(string(version)), dir, opts.Mirror); err != nil {
			return err
		}
		if len(version) == 0 {
			if err := p.create(ctx); err != nil {
				return err
			}
		}
		password, err := os.ReadFile(filepath.Join(dir, "password"))
		p.password = string(password)
		return errors.Join(err, p.using.RLock())
	})
	if err == nil {
		_, err = p.EnsureRunning(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, p.using.Unlock())
	}
	return p, nil
}

// URL is the address of one of the server's databases.
func (p *Server) URL(database string) string {
	u := url.URL{
		Scheme: "postgres", User: url.UserPassword(p.opts.User, p.password),
		Host: fmt.Sprint("127.0.0.1:", p.port.Load()), Path: database, RawQuery: "sslmode=disable",
	}
	return u.String()
}

func (p *Server) cluster() string { return filepath.Join(p.dir, "postgres", "data") }

func (p *Server) exclusively(ctx context.Context, do func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, err := p.starting.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return err
	}
	return errors.Join(do(), p.starting.Unlock())
}

// run runs one of PostgreSQL's programs. HOME in an argument stands for the server's folder.
func (p *Server) run(ctx context.Context, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, filepath.Join(p.bin, program))
	home, done, err := asServerUser(cmd, filepath.Dir(p.cluster()))
	if err != nil {
		return err
	}
	defer done()
	for _, arg := range args {
		cmd.Args = append(cmd.Args, strings.Replace(arg, "HOME", home, 1))
	}
	cmd.WaitDelay = time.Second // on some systems the server inherits the output pipe
	if output, err := cmd.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(string(output)))
	}
	return nil
}

// create builds the cluster under another name, so that a half-made one is never started.
func (p *Server) create(ctx context.Context) error {
	home, password := filepath.Dir(p.cluster()), []byte(rand.Text())
	fresh, copied := filepath.Join(home, "new"), filepath.Join(home, "password")
	err := errors.Join(os.RemoveAll(fresh), os.MkdirAll(home, 0o700), os.WriteFile(filepath.Join(p.dir, "password"), password, 0o600),
		os.WriteFile(copied, password, 0o600), giveToServerUser(home, copied))
	if err != nil {
		return err
	}
	err = p.run(ctx, "initdb", "-D", "HOME/new", "-U", p.opts.User, "-A", "scram-sha-256", "--pwfile=HOME/password", "-E", "UTF8", "--locale=C")
	if err = errors.Join(err, os.Remove(copied)); err != nil {
		return err
	}
	return os.Rename(fresh, p.cluster())
}

// EnsureRunning starts the server, also after a crash, and returns its port.
func (p *Server) EnsureRunning(ctx context.Context) (uint16, error) {
	err := p.exclusively(ctx, func() error {
		if p.run(ctx, "pg_ctl", "status", "-D", "HOME/data") != nil {
			if err := p.start(ctx); err != nil {
				return err
			}
		}
		state, err := os.ReadFile(filepath.Join(p.cluster(), "postmaster.pid"))
		lines := append(strings.Split(string(state), "\n"), "", "", "")
		port, _ := strconv.ParseUint(lines[3], 10, 16) // with none, connecting fails
		p.port.Store(uint32(port))
		return err
	})
	return uint16(p.port.Load()), err
}

func (p *Server) start(ctx context.Context) error {
	// The same port is tried again, for the sake of those who have the address.
	free, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", p.port.Load()))
	if err != nil {
		if free, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return err
		}
	}
	_, port, _ := net.SplitHostPort(free.Addr().String())
	free.Close()
	options := "-p " + port + " -h 127.0.0.1 -c unix_socket_directories= -c max_wal_size=4GB -c max_connections=200"
	if p.opts.Throwaway {
		options += " -c shared_buffers=16MB -c fsync=off -c full_page_writes=off -c autovacuum=off"
	} else {
		options += " -c shared_buffers=256MB"
	}
	if err := p.run(ctx, "pg_ctl", "start", "-w", "-t", "600", "-D", "HOME/data", "-l", "HOME/log", "-o", options); err != nil {
		return fmt.Errorf("%w (see %s)", err, filepath.Join(p.dir, "postgres", "log"))
	}
	return nil
}

// Stop stops the server in one of pg_ctl's modes, whoever is using it. "immediate" is a crash.
func (p *Server) Stop(ctx context.Context, mode string) error {
	return p.exclusively(ctx, func() error { return p.stop(ctx, mode) })
}

func (p *Server) stop(ctx context.Context, mode string) error {
	if _, err := os.Stat(filepath.Join(p.cluster(), "postmaster.pid")); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return p.run(ctx, "pg_ctl", "stop", "-w", "-t", "600", "-m", mode, "-D", "HOME/data")
}

// Close stops the server, unless another process is using it.
func (p *Server) Close() error {
	ctx := context.Background()
	return p.exclusively(ctx, func() error {
		if err := p.using.Unlock(); err != nil {
			return err
		}
		last, err := p.using.TryLock()
		if last {
			err = errors.Join(p.stop(ctx, "fast"), p.using.Unlock())
		}
		return errors.Join(err, p.release())
	})
}
