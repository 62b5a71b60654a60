package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match/report"
)

// start runs the program until the function that it returns is called.
func start(t *testing.T, s settings) (output, address string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	in, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- run(ctx, s, out)
		out.Close()
	}()
	for lines := bufio.NewScanner(in); lines.Scan(); output += lines.Text() + "\n" {
		if address, isServing := strings.CutPrefix(lines.Text(), "search at "); isServing {
			return output, address, func() {
				cancel()
				require.NoError(t, <-ended)
			}
		}
	}
	cancel()
	require.FailNow(t, "it never served", "%s%v", output, <-ended)
	return "", "", nil
}

func firstHit(t *testing.T, address string) (p report.Product) {
	response, err := http.Get(address)
	require.NoError(t, err)
	defer response.Body.Close()
	require.NoError(t, json.NewDecoder(response.Body).Decode(&p))
	return p
}

func TestFilesAreLoadedMatchedAndKept(t *testing.T) {
	dir := t.TempDir()
	write := func(name, rows string) string {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("sku,brand,mpn,cost EUR,qty\n"+rows), 0o600))
		return filepath.Join(dir, name)
	}
	s := settings{dataDir: filepath.Join(dir, "data")}
	s.files = []string{write("north.csv", "N-1,Acme,18-B5032,41.20,3\n"), write("south.csv", "77,ACME Inc,WK18B5032,43.90,6\n")}
	output, address, stop := start(t, s)
	require.Contains(t, output, "matched 2 offers in 1 products")
	before := firstHit(t, address+"018b5032")
	require.Len(t, before.Offers, 2)
	stop()

	s.files = []string{write("south.csv", "")}
	output, address, stop = start(t, s)
	defer stop()
	require.Contains(t, output, "south: the file is held: the feed is empty")
	after := firstHit(t, address+"018b5032")
	require.Equal(t, before.ID, after.ID)
	require.Equal(t, []string{"3", "0"}, []string{after.Offers[0].Stock.String(), after.Offers[1].Stock.String()})
}
