package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/cli"
)

// Commands run in the test's own process, unless a test needs the real program: to kill it, to race it, or to time it.

type syncBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(p)
}

func (b *syncBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.text.String()
}

// A process is a command that has been started.
type process struct {
	*exec.Cmd // nil for one in the test's own process
	out, log  syncBuffer
	address   string

	done chan struct{}
	code int
}

func (s *shop) getenv(name string) string {
	for _, setting := range slices.Backward(s.env) {
		if value, isIt := strings.CutPrefix(setting, name+"="); isIt {
			return value
		}
	}
	return ""
}

// useStore keeps the database open from one command to the next, since connecting takes longer than most commands.
func (s *shop) useStore(ctx context.Context, db database, do func(*store.Store) error) error {
	opened, err := s.keptStore(ctx, db)
	if err != nil {
		return err
	}
	return do(opened)
}

func (s *shop) keptStore(ctx context.Context, db database) (*store.Store, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	if s.stores[db] == nil {
		opened, err := store.Open(context.WithoutCancel(ctx), db.url, db.dataDir, db.rule)
		if err != nil {
			return nil, err
		}
		s.stores[db] = opened
	}
	return s.stores[db], nil
}

// closeStores makes the next command open the database again.
func (s *shop) closeStores() {
	s.opening.Lock()
	defer s.opening.Unlock()
	for _, opened := range s.stores {
		require.NoError(s, opened.Close())
	}
	s.stores = map[database]*store.Store{}
}

// call starts a command in the test's own process. The end of the test interrupts it.
func (s *shop) call(args ...string) *process {
	p := &process{done: make(chan struct{})}
	env := &shop{env: slices.Clone(s.env)} // as it is now
	prog := program{getenv: env.getenv, useStore: s.useStore}
	if args[0] == "serve" { // which is an instance of its own
		prog.useStore = openAndClose
	}
	ctx, interrupt := context.WithCancel(context.Background())
	go func() {
		defer close(p.done)
		p.code = prog.run(ctx, cli.Console{Out: &p.out, Log: &p.log}, args)
	}()
	s.Cleanup(func() {
		interrupt()
		if <-p.done; s.Failed() && p.address != "" {
			s.Log(p.log.String())
		}
	})
	return p
}

// command prepares the real program.
func (s *shop) command(args ...string) *process {
	self, err := os.Executable()
	require.NoError(s, err)
	p := &process{Cmd: exec.Command(self, args...)}
	p.Env = append(os.Environ(), asProgram+"=1", "GORACE=atexit_sleep_ms=0", "TMPDIR="+s.dir, "AGGREGATOR_CONFIG=", "AGGREGATOR_PASSWORD=", "AGGREGATOR_DATA=")
	p.Env, p.Dir, p.Stdout, p.Stderr = append(p.Env, s.env...), s.dir, &p.out, &p.log
	s.Cleanup(func() {
		if p.Process != nil && p.ProcessState == nil {
			p.kill()
		}
		require.NotContains(s, p.log.String(), "DATA RACE")
		if s.Failed() && p.address != "" {
			s.Log(p.log.String())
		}
	})
	return p
}

// start starts the real program.
func (s *shop) start(args ...string) *process {
	p := s.command(args...)
	require.NoError(s, p.Start())
	return p
}

func (s *shop) begin(args ...string) *process {
	if s.isReal {
		return s.start(args...)
	}
	return s.call(args...)
}

func (p *process) exitCode() int {
	if p.Cmd == nil {
		<-p.done
		return p.code
	}
	_ = p.Wait() // the code says it all
	return p.ProcessState.ExitCode()
}

// kill is for the real program.
func (p *process) kill() { _, _ = p.Process.Kill(), p.Wait() }

// run returns the standard output of a command that must succeed.
func (s *shop) run(args ...string) string {
	s.Helper()
	p := s.begin(args...)
	require.Zero(s, p.exitCode(), p.log.String())
	return p.out.String()
}

// fail returns all the output of a command that must end with a code.
func (s *shop) fail(code int, args ...string) string {
	s.Helper()
	p := s.begin(args...)
	require.Equal(s, code, p.exitCode(), p.out.String()+p.log.String())
	return p.out.String() + p.log.String()
}

func (s *shop) load(supplier, content string, flags ...string) string {
	s.Helper()
	return s.run(append([]string{"load", "-supplier", supplier, s.write(supplier+".csv", content)}, flags...)...)
}

func (s *shop) stock(supplier, rows string, flags ...string) string {
	s.Helper()
	return s.run(append([]string{"load", "-stock-only", "-supplier", supplier, s.write(supplier+"-stock.csv", "sku,qty\n"+rows)}, flags...)...)
}

// withRealServers lets the test kill them.
func (s *shop) withRealServers() *shop {
	s.hasRealServers = true
	return s
}

func (s *shop) serve(flags ...string) *process {
	s.Helper()
	begin := s.begin
	if s.hasRealServers {
		begin = s.start
	}
	p := begin(append([]string{"serve", "-listen", "127.0.0.1:0"}, flags...)...)
	s.eventually("it serves", func() bool {
		require.NotContains(s, "\n"+p.log.String(), "\naggregator: ")
		return strings.HasSuffix(p.out.String(), "\n")
	})
	p.address = strings.TrimSpace(strings.TrimPrefix(p.out.String(), "serving on "))
	return p
}
