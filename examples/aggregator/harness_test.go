package main

import (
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

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/match/postgres/private"
)

// The tests give the program its commands as its users do, on a real PostgreSQL.
var (
	server    *private.Server
	databases atomic.Int64
)

const asProgram = "AGGREGATOR_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	scratch, err := os.MkdirTemp("", "aggregator-test-")
	if err != nil {
		log.Fatal(err)
	}
	if err := startServer(filepath.Join(scratch, "data")); err != nil {
		log.Fatal(err)
	}
	m.Run()
	closeChromium()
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
	// isReal says that every command runs in a process of its own, and hasRealServers that serve does.
	isReal, hasRealServers bool

	opening sync.Mutex
	stores  map[database]*store.Store
}

// newShop has a migrated database.
func newShop(t testing.TB) *shop {
	name := newDatabaseName()
	return newShopOn(t, server, name, "CREATE DATABASE "+name+" TEMPLATE "+template)
}

// newEmptyShop has a database with no tables.
func newEmptyShop(t testing.TB) *shop {
	name := newDatabaseName()
	return newShopOn(t, server, name, "CREATE DATABASE "+name)
}

// newRealShop is for benchmarks.
func newRealShop(t testing.TB) *shop {
	s := newEmptyShop(t)
	s.isReal = true
	return s
}

func newDatabaseName() string { return fmt.Sprint("shop", databases.Add(1)) }

// newShopAlone has a server of its own, which the test may crash.
func newShopAlone(t testing.TB) *shop {
	dir := t.TempDir()
	own, err := store.StartPrivate(t.Context(), dir)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, own.Close()) })
	name := newDatabaseName()
	return newShopOn(t, own, name, "CREATE DATABASE "+name)
}

func newShopOn(t testing.TB, postgres *private.Server, name string, create ...string) *shop {
	require.NoError(t, administer(t.Context(), postgres, create...))
	s := &shop{TB: t, dir: t.TempDir(), url: postgres.URL(name), postgres: postgres, stores: map[database]*store.Store{}}
	t.Cleanup(s.closeStores)
	s.env = []string{"DATABASE_URL=" + s.url}
	var err error
	s.db, err = pgxpool.New(t.Context(), s.url)
	require.NoError(t, err)
	t.Cleanup(s.db.Close)
	return s
}

// restartPostgres stops the server in a mode of pg_ctl, calls meanwhile, and starts it again.
func (s *shop) restartPostgres(mode string, meanwhile func()) {
	s.closeStores()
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
	const shortestPause, longestPause = 5 * time.Millisecond, 100 * time.Millisecond
	start := time.Now()
	for deadline := start.Add(time.Minute); !holds(); time.Sleep(min(shortestPause+time.Since(start)/4, longestPause)) {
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

// build compiles a package of the repository once. The program is kept, so that an unchanged one is not linked again.
func build(t testing.TB, dir string) string {
	program, err := filepath.Abs(filepath.Join("../../.cache/tested", filepath.Base(dir)+".exe"))
	require.NoError(t, err)
	building.Lock()
	defer building.Unlock()
	if !isBuilt[dir] {
		output, err := exec.Command("go", "build", "-C", dir, "-pgo=off", "-buildvcs=false", "-o", program, ".").CombinedOutput()
		require.NoError(t, err, string(output))
		isBuilt[dir] = true
	}
	return program
}

var (
	building sync.Mutex
	isBuilt  = map[string]bool{}
)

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
