//go:build unix

package main

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/examples/internal/workload"
)

// A bench runs the built program on the workload, in the folders large and small, which has a tenth of the rows.
type bench struct {
	*testing.B
	program, large, small string
	rows, rounds          int
}

func newBench(b *testing.B) bench { return newBenchOf(b, workload.Write) }

func newBenchOf(b *testing.B, write func(dir string, rows int) ([]string, error)) bench {
	x := bench{b, buildCommand(b), b.TempDir(), b.TempDir(), workload.Full, 5}
	if testing.Short() {
		x.rows, x.rounds = workload.Full/100, 1
	}
	for dir, rows := range map[string]int{x.large: x.rows, x.small: x.rows / 10} {
		_, err := write(dir, rows)
		require.NoError(b, err)
	}
	return x
}

func buildCommand(b *testing.B) (program string) {
	program = filepath.Join(b.TempDir(), "partmatch")
	output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput()
	require.NoError(b, err, string(output))
	return program
}

// medians runs the commands in turn, several times, so that a machine's moods fall on all alike.
// Each is a folder and a command line, whose output goes to a new file there.
func (x bench) medians(commands ...[]string) []workload.Usage {
	seconds, megabytes := make([][]float64, len(commands)), make([][]float64, len(commands))
	for range x.rounds {
		for i, c := range commands {
			out, err := os.CreateTemp(c[0], "out")
			require.NoError(x, err)
			var log bytes.Buffer
			cmd := exec.Command(c[1], c[2:]...)
			cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.Env = c[0], out, &log, append(os.Environ(), "GOMAXPROCS=2")
			used, err := workload.Measure(cmd)
			require.NoError(x, err, log.String())
			require.NoError(x, out.Close())
			require.NoError(x, os.Remove(out.Name()))
			seconds[i], megabytes[i] = append(seconds[i], used.Seconds), append(megabytes[i], used.Megabytes)
		}
	}
	medians := make([]workload.Usage, len(commands))
	for i := range medians {
		slices.Sort(seconds[i])
		slices.Sort(megabytes[i])
		medians[i] = workload.Usage{Seconds: seconds[i][x.rounds/2], Megabytes: megabytes[i][x.rounds/2]}
	}
	return medians
}

func (x bench) match(dir string, flags ...string) []string {
	return append([]string{dir, x.program, "match", "-format", "csv", "a.csv", "b.csv", "c.csv", "d.csv"}, flags...)
}

func (x bench) ratio(a, b workload.Usage, name string) {
	x.ReportMetric(a.Seconds/b.Seconds, "x-time-"+name)
	x.ReportMetric(a.Megabytes/b.Megabytes, "x-memory-"+name)
}

// BenchmarkMatch goes from files to a file, beside DuckDB if that is on PATH.
func BenchmarkMatch(b *testing.B) {
	x := newBench(b)
	commands := [][]string{x.match(x.large), x.match(x.large, "-review", "review.csv"), x.match(x.small), x.match(x.large, "-learn")}
	if duckdb, err := exec.LookPath("duckdb"); err == nil {
		for _, name := range []string{"duckdb.sql", "duckdb-offers.sql"} {
			script, err := filepath.Abs(filepath.Join("../../testdata", name))
			require.NoError(b, err)
			commands = append(commands, []string{x.large, duckdb, "-bail", "-cmd", "SET threads=2", "-f", script})
		}
	} else {
		b.Log("duckdb is not on PATH, so there is no ratio to it")
	}
	for b.Loop() {
		used := x.medians(commands...)
		b.ReportMetric(used[0].Seconds, "s")
		b.ReportMetric(used[0].Megabytes, "MB")
		x.ratio(used[1], used[0], "with-review")
		x.ratio(used[0], used[2], "for-10x-rows")
		x.ratio(used[3], used[0], "with-learn")
		if len(used) > 4 {
			b.ReportMetric(used[4].Seconds/used[0].Seconds, "x-duckdb-speed")
			b.ReportMetric(used[0].Megabytes/used[4].Megabytes, "x-duckdb-memory")
			b.ReportMetric(used[5].Seconds/used[0].Seconds, "x-duckdb-offers-speed")
			b.ReportMetric(used[0].Megabytes/used[5].Megabytes, "x-duckdb-offers-memory")
		}
	}
}

// BenchmarkLearn is on a market that only learning can match. Its baseline is a match under the rules that were learned.
func BenchmarkLearn(b *testing.B) {
	x := newBenchOf(b, workload.WriteCoded)
	x.rounds = min(x.rounds, 3)
	learn := func(dir string) []string { return x.match(dir, "-learn", "-save-rules", "rules.csv") }
	for b.Loop() {
		used := x.medians(learn(x.large), x.match(x.large, "-rules", "rules.csv"), learn(x.small))
		b.ReportMetric(used[0].Seconds, "s")
		b.ReportMetric(used[0].Megabytes, "MB")
		x.ratio(used[0], used[1], "of-match-with-rules")
		x.ratio(used[0], used[2], "for-10x-rows")
	}
}

var profile = flag.String("profile", "", "the file for BenchmarkProfile to write")

// BenchmarkProfile profiles the command's main jobs, for the compiler.
func BenchmarkProfile(b *testing.B) {
	if *profile == "" {
		b.Skip("make profile runs it")
	}
	dir := b.TempDir()
	feeds, err := workload.Write(dir, workload.Full)
	require.NoError(b, err)
	file, err := os.Create(*profile)
	require.NoError(b, err)
	require.NoError(b, pprof.StartCPUProfile(file))
	for b.Loop() {
		for _, flags := range [][]string{nil, nil, nil, nil, {"-learn"}, {"-learn"}, {"-review", filepath.Join(dir, "review.csv")}} {
			args := slices.Concat([]string{"match", "-format", "csv"}, flags, feeds)
			require.Zero(b, run(b.Context(), cli.Console{Out: io.Discard, Log: io.Discard}, args))
		}
	}
	pprof.StopCPUProfile()
	require.NoError(b, file.Close())
}

// BenchmarkStreaming reads a delimited feed and a PIES feed, each at two sizes.
func BenchmarkStreaming(b *testing.B) {
	x := newBench(b)
	for dir, items := range map[string]int{x.large: x.rows / 10, x.small: x.rows / 100} {
		file, err := os.Create(filepath.Join(dir, "a.xml"))
		require.NoError(b, err)
		w := bufio.NewWriter(file)
		fmt.Fprint(w, `<PIES xmlns="http://www.autocare.org"><Items>`)
		for i := range items {
			fmt.Fprintf(w, `<Item><PartNumber>K%d</PartNumber><BrandLabel>Acme</BrandLabel>
				<Prices><Pricing PriceType="JBR"><Price UOM="PE">%d.5000</Price></Pricing></Prices></Item>`, i, i%500)
		}
		fmt.Fprint(w, `</Items></PIES>`)
		require.NoError(b, w.Flush())
		require.NoError(b, file.Close())
	}
	read := func(dir, file string) []string { return []string{dir, x.program, "read", "-format", "csv", file} }
	for b.Loop() {
		used := x.medians(read(x.large, "a.csv"), read(x.small, "a.csv"), read(x.large, "a.xml"), read(x.small, "a.xml"))
		x.ratio(used[0], used[1], "for-10x-csv")
		x.ratio(used[2], used[3], "for-10x-pies")
	}
}
