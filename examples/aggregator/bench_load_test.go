//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"
	"github.com/partmatch/partmatch/feed/intake"
	"github.com/partmatch/partmatch/feed/source"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/aggregator/internal/fetch"
	"github.com/partmatch/partmatch/examples/aggregator/internal/guard"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/internal/workload"
)

// The baselines write the same values to a table like offers, with the same key, and read the file with package feed.
var plainColumns = []string{"supplier", "sku", "listed", "brand", "mpn", "title", "gtins", "cost_micros", "cost_currency", "list_micros", "list_currency", "stock"}

var plainUpsert = func() string {
	set := plainColumns[2:]
	return fmt.Sprintf(` ON CONFLICT (supplier, sku) DO UPDATE SET (%s) = (excluded.%s)`, strings.Join(set, ", "), strings.Join(set, ", excluded."))
}()

func (s *shop) plainRows(path string) iter.Seq[[]any] {
	return func(yield func([]any) bool) {
		file, err := source.Open("a", path, source.Dialect{}, nil)
		require.NoError(s, err)
		defer file.Close()
		for r, err := range file.Rows() {
			require.NoError(s, err)
			code := ""
			if len(r.GTINs) > 0 {
				code = r.GTINs[0].String()
			}
			if !yield([]any{r.Supplier, r.SKU, true, r.Brand, r.MPN, r.Title, code, r.Cost.Micros, r.Cost.Currency, r.List.Micros, r.List.Currency, r.Stock.String()}) {
				return
			}
		}
	}
}

// batchedInserts sends 1,000 prepared INSERTs at a time, in one transaction.
func (s *shop) batchedInserts(path string) {
	sql := `INSERT INTO plain (` + strings.Join(plainColumns, ", ") + `) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)` + plainUpsert
	require.NoError(s, pgx.BeginFunc(s.Context(), s.db, func(tx pgx.Tx) error {
		batch := &pgx.Batch{}
		for row := range s.plainRows(path) {
			if batch.Queue(sql, row...); batch.Len() == 1000 {
				require.NoError(s, tx.SendBatch(s.Context(), batch).Close())
				batch = &pgx.Batch{}
			}
		}
		return tx.SendBatch(s.Context(), batch).Close()
	}))
}

// copyAndWrite stages rows by COPY in an UNLOGGED table, and then runs a statement.
func (s *shop) copyAndWrite(columns []string, rows iter.Seq[[]any], sql string) {
	next, stop := iter.Pull(rows)
	defer stop()
	require.NoError(s, pgx.BeginFunc(s.Context(), s.db, func(tx pgx.Tx) error {
		s.exec(tx, `CREATE UNLOGGED TABLE staged AS SELECT `+strings.Join(columns, ", ")+` FROM plain WITH NO DATA`)
		_, err := tx.CopyFrom(s.Context(), pgx.Identifier{"staged"}, columns, pgx.CopyFromFunc(func() ([]any, error) { row, _ := next(); return row, nil }))
		s.exec(tx, sql+`; DROP TABLE staged`)
		return err
	}))
}

// timed starts each step with no vacuum or checkpoint owed by an earlier one.
func (s *shop) timed(step func()) float64 {
	s.exec(s.db, `VACUUM ANALYZE`)
	s.exec(s.db, `CHECKPOINT`)
	runtime.GC()
	start := time.Now()
	step()
	return time.Since(start).Seconds()
}

func (s *shop) open() *store.Store {
	db, err := store.Open(s.Context(), s.url, "", guard.Defaults().Rule())
	require.NoError(s, err)
	s.Cleanup(func() { db.Close() })
	s.exec(s.db, `CREATE TABLE plain (LIKE offers INCLUDING ALL)`)
	for _, column := range value[[]string](s, `SELECT ARRAY (SELECT attname::text FROM pg_attribute WHERE attrelid = 'plain'::regclass AND attnum > 0 AND attnotnull)`) {
		if !slices.Contains(plainColumns, column) {
			s.exec(s.db, `ALTER TABLE plain ALTER `+column+` DROP NOT NULL`)
		}
	}
	return db
}

func (s *shop) loadInProcess(db *store.Store, kind store.Kind, path string) intake.Counts {
	report, err := fetch.Load(s.Context(), db, fetch.Request{Name: "a", Kind: kind, Path: path})
	require.NoError(s, err)
	require.Equal(s, runs.Applied, report.Status)
	return report.Counts
}

func benchSize(full int) int {
	if testing.Short() {
		return full / 100
	}
	return full
}

func percentile99(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[(len(times)*99+99)/100-1]) / float64(time.Millisecond)
}

// BenchmarkLoad sets the large feed's first load and its reload beside plain ways to do each.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		s := newRealShop(b)
		db := s.open()
		paths, err := workload.Write(s.dir, benchSize(workload.Full))
		require.NoError(b, err)
		content, err := os.ReadFile(paths[0])
		require.NoError(b, err)
		lines := bytes.SplitAfter(content, []byte("\n"))
		for i := 100; i < len(lines)-1; i += 100 {
			lines[i][len(lines[i])-len("9,  1234.56,  199")] ^= 1 // a cent more or less
		}
		changed := s.write("changed.csv", string(content))

		plainFirst := s.timed(func() { s.batchedInserts(paths[0]) })
		first := s.timed(func() { require.Equal(b, len(lines)-2, s.loadInProcess(db, store.Full, paths[0]).Added) })
		plainAgain := s.timed(func() {
			s.copyAndWrite(plainColumns, s.plainRows(changed), `INSERT INTO plain (`+strings.Join(plainColumns, ", ")+`) SELECT * FROM staged`+plainUpsert)
		})
		again := s.timed(func() { require.Equal(b, (len(lines)-2)/100, s.loadInProcess(db, store.Full, changed).Changed) })
		b.ReportMetric(first, "s/first-load")
		b.ReportMetric(plainFirst/first, "x-batched-inserts")
		b.ReportMetric(again, "s/reload")
		b.ReportMetric(plainAgain/again, "x-always-update")
	}
}

// twoCatalogs returns a shop with a hundredth of the workload, and one with a tenth.
func twoCatalogs(b *testing.B) (shops [2]*shop) {
	const fewestRows = 400
	for i, rows := range []int{benchSize(workload.Full) / 100, benchSize(workload.Full) / 10} {
		shops[i] = newRealShop(b)
		paths, err := workload.Write(shops[i].dir, max(rows, fewestRows))
		require.NoError(b, err)
		for _, path := range paths {
			shops[i].run("load", "-supplier", filepath.Base(path), path)
		}
	}
	return shops
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkLoadOneOffer runs the program on a feed of one new offer, beside a catalog and one of ten times the size.
func BenchmarkLoadOneOffer(b *testing.B) {
	const rounds = 7
	for b.Loop() {
		shops := twoCatalogs(b)
		var seconds [2][]float64
		for round := range rounds {
			for i, s := range shops {
				seconds[i] = append(seconds[i], s.timed(func() {
					require.Contains(b, s.load("new", header+parts(0, round, "10", 5)), "matched")
				}))
			}
		}
		b.ReportMetric(median(seconds[1]), "s")
		b.ReportMetric(median(seconds[1])/median(seconds[0]), "x-time-for-10x-catalog")
	}
}

// copyPlainly does what psql's \copy does, into one table with a primary key.
func (s *shop) copyPlainly(paths []string) {
	conn, err := s.db.Acquire(s.Context())
	require.NoError(s, err)
	defer conn.Release()
	s.exec(conn, `CREATE TABLE copied (sku text PRIMARY KEY, brand text, mpn text, upc text, description text, cost numeric, list numeric, qty integer)`)
	for _, path := range paths {
		file, err := os.Open(path)
		require.NoError(s, err)
		_, err = conn.Conn().PgConn().CopyFrom(s.Context(), file, `COPY copied FROM STDIN (FORMAT csv, HEADER)`)
		require.NoError(s, errors.Join(err, file.Close()))
	}
}

// BenchmarkCatalog runs the program from an empty database to a matched catalog, beside a plain copy, and searches that.
func BenchmarkCatalog(b *testing.B) {
	for b.Loop() {
		s := newRealShop(b)
		paths, err := workload.Write(s.dir, benchSize(workload.Full))
		require.NoError(b, err)
		var peak float64
		load := func(paths []string) {
			for _, path := range paths {
				p := s.command("load", "-supplier", filepath.Base(path), path)
				used, err := workload.Measure(p.Cmd)
				require.NoError(b, err, p.log.String())
				peak = max(peak, used.Megabytes)
			}
		}
		size := func() float64 { return value[float64](s, `SELECT pg_database_size(current_database())::float8`) }
		empty := size()
		plain := s.timed(func() { s.copyPlainly(paths[:2]) })
		plainSize := size() - empty
		s.exec(s.db, `DROP TABLE copied`)
		two := s.timed(func() { load(paths[:2]) })
		b.ReportMetric(plain, "s/plain-copy")
		b.ReportMetric(two/plain, "x-plain-copy-time")
		b.ReportMetric((size()-empty)/plainSize, "x-plain-copy-disk")
		b.ReportMetric(peak, "peak-MB")
		b.ReportMetric(two+s.timed(func() { load(paths[2:]) }), "s/four-feeds-matched")

		numbers, err := store.Column[string](b.Context(), s.db, `SELECT mpn FROM offers ORDER BY digest LIMIT 2000`)
		require.NoError(b, err)
		p := s.serve()
		var times []time.Duration
		for _, number := range numbers {
			start := time.Now()
			require.NotEmpty(b, search(b, p, number, "&reman=1").Products, number)
			times = append(times, time.Since(start))
		}
		b.ReportMetric(percentile99(times), "ms/search-p99")
	}
}
