package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match/postgres/private"
)

// The tests run the program as its users do, in processes of its own, on a real PostgreSQL.
var (
	server    *private.Server
	scratch   string
	databases atomic.Int64
)

const asProgram = "AGGREGATOR_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	var err error
	if scratch, err = os.MkdirTemp("", "aggregator-test-"); err != nil {
		log.Fatal(err)
	}
	if server, err = store.StartPrivate(context.Background(), filepath.Join(scratch, "data")); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := errors.Join(server.Close(), os.RemoveAll(scratch)); err != nil {
		log.Fatal(err)
	}
}

// A shop is one installation: a database, a folder and an environment.
type shop struct {
	testing.TB
	dir, url string
	env      []string
	db       *pgxpool.Pool
	postgres *private.Server
}

func newShop(t testing.TB) *shop { return newShopOn(t, server) }

// newShopAlone has a server of its own, which the test may crash.
func newShopAlone(t testing.TB) *shop {
	dir := t.TempDir()
	own, err := store.StartPrivate(t.Context(), dir)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, own.Close()) })
	return newShopOn(t, own)
}

func newShopOn(t testing.TB, postgres *private.Server) *shop {
	name := fmt.Sprint("shop", databases.Add(1))
	admin, err := pgx.Connect(t.Context(), postgres.URL("postgres"))
	require.NoError(t, err)
	defer admin.Close(t.Context())
	_, err = admin.Exec(t.Context(), "CREATE DATABASE "+name)
	require.NoError(t, err)
	s := &shop{TB: t, dir: t.TempDir(), url: postgres.URL(name), postgres: postgres}
	s.env = []string{"DATABASE_URL=" + s.url}
	s.db, err = pgxpool.New(t.Context(), s.url)
	require.NoError(t, err)
	t.Cleanup(s.db.Close)
	return s
}

// restartPostgres stops the server in a mode of pg_ctl, calls meanwhile, and starts it again.
func (s *shop) restartPostgres(mode string, meanwhile func()) {
	require.NoError(s, s.postgres.Stop(s.Context(), mode))
	meanwhile()
	_, err := s.postgres.EnsureRunning(s.Context())
	require.NoError(s, err)
	s.db.Reset()
}

func (s *shop) path(name string) string { return filepath.Join(s.dir, name) }

// write replaces a file at once, and dates it by the clock, which the file system's lags.
func (s *shop) write(name, content string) string { return s.writeAged(name, content, 0) }

func (s *shop) writeAged(name, content string, age time.Duration) string {
	return s.writeDated(name, content, time.Now().Add(-age))
}

func (s *shop) writeDated(name, content string, date time.Time) string {
	draft := s.path(name + ".new")
	require.NoError(s, errors.Join(os.WriteFile(draft, []byte(content), 0o600), os.Chtimes(draft, time.Time{}, date), os.Rename(draft, s.path(name))))
	return s.path(name)
}

func (s *shop) configure(format string, args ...any) {
	s.env = append(s.env, "AGGREGATOR_CONFIG="+s.write("aggregator.toml", fmt.Sprintf(format, args...)))
}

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

type process struct {
	*exec.Cmd
	out, log syncBuffer
	address  string
}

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

func (s *shop) start(args ...string) *process {
	p := s.command(args...)
	require.NoError(s, p.Start())
	return p
}

func (p *process) exitCode() int {
	_ = p.Wait() // the code says it all
	return p.ProcessState.ExitCode()
}

func (p *process) kill() { _, _ = p.Process.Kill(), p.Wait() }

// run returns the standard output of a command that must succeed.
func (s *shop) run(args ...string) string {
	s.Helper()
	p := s.start(args...)
	require.Zero(s, p.exitCode(), p.log.String())
	return p.out.String()
}

// fail returns all the output of a command that must end with a code.
func (s *shop) fail(code int, args ...string) string {
	s.Helper()
	p := s.start(args...)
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

func (s *shop) serve(flags ...string) *process {
	s.Helper()
	p := s.command(append([]string{"serve", "-listen", "127.0.0.1:0"}, flags...)...)
	p.Stdout = nil
	out, err := p.StdoutPipe()
	require.NoError(s, errors.Join(err, p.Start()))
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(s, err, &p.log)
	p.address = strings.TrimSpace(strings.TrimPrefix(line, "serving on "))
	return p
}

// offers returns the export's records by "supplier/sku".
func (s *shop) offers() map[string]map[string]string {
	s.Helper()
	records, err := csv.NewReader(strings.NewReader(s.run("export"))).ReadAll()
	require.NoError(s, err)
	all := map[string]map[string]string{}
	for _, record := range records[1:] {
		cells := map[string]string{}
		for i, name := range records[0] {
			cells[name] = record[i]
		}
		all[cells["supplier"]+"/"+cells["sku"]] = cells
	}
	return all
}

func (s *shop) exec(q store.Querier, sql string) {
	_, err := q.Exec(s.Context(), sql)
	require.NoError(s, err)
}

func value[T any](s *shop, sql string, args ...any) (v T) {
	s.Helper()
	require.NoError(s, s.db.QueryRow(s.Context(), sql, args...).Scan(&v))
	return v
}

// eventually has a limit only so that a failure ends.
func (s *shop) eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		require.True(s, time.Now().Before(deadline), "it never happened: %s", what)
	}
}

// blockOffer makes any write to an offer wait until release is called.
func (s *shop) blockOffer(supplier, sku string) (awaitWriter, release func()) {
	tx, err := s.db.Begin(s.Context())
	require.NoError(s, err)
	_, err = tx.Exec(s.Context(), `SELECT FROM offers WHERE (supplier, sku) = ($1, $2) FOR UPDATE`, supplier, sku)
	require.NoError(s, err)
	release = func() { _ = tx.Rollback(context.Background()) } // the server may be gone
	s.Cleanup(release)
	return func() {
		s.eventually("a writer waits", func() bool {
			return value[bool](s, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid')`)
		})
	}, release
}

const header = "sku,brand,mpn,upc,title,cost USD,qty\n"

// parts returns a feed's rows for the parts from first to last.
func parts(first, last int, cost string, stock int) string {
	var rows strings.Builder
	for i := first; i <= last; i++ {
		fmt.Fprintf(&rows, "S%04d,Acme,K%d-%d,,Part,%s,%d\n", i, 1000+i, 7*i, cost, stock)
	}
	return rows.String()
}

// build compiles a package of the repository once.
func build(t testing.TB, dir string) string {
	program := filepath.Join(scratch, filepath.Base(dir)+".exe")
	building.Lock()
	defer building.Unlock()
	if _, err := os.Stat(program); err != nil {
		output, err := exec.Command("go", "build", "-C", dir, "-o", program, ".").CombinedOutput()
		require.NoError(t, err, string(output))
	}
	return program
}

var building sync.Mutex

// equalsPartmatch holds the export to the command's result, given the ids that the store has kept.
func (s *shop) equalsPartmatch(args ...string) {
	s.Helper()
	export := s.run("export")
	cmd := exec.Command(build(s, "../partmatch"), append([]string{"match", "-format", "csv", "-previous", s.write("previous.csv", export)}, args...)...)
	cmd.Dir, cmd.Stderr = s.dir, io.Discard
	want, err := cmd.Output()
	require.NoError(s, err)
	require.Equal(s, strings.Split(string(want), "\n"), strings.Split(export, "\n"))
}

// tasksAreDone is an SQL condition: the review queue and the suggestions have seen the last match.
const tasksAreDone = `NOT EXISTS (SELECT FROM tasks t, matching m, settings s WHERE (t.match_version, t.rules_version) <> (m.version, s.rules_version))`
