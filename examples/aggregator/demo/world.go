package main

import (
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match/backfill"
)

const configText = `
[suppliers.northgate]
url = "sftp://shop@%[1]s/~/northgate.csv"
password_env = "NORTHGATE_PASSWORD"
known_hosts = "known_hosts"
every = "24h"

[suppliers.eastline]
url = "%[2]s/eastline.csv"
every = "24h"
stock.url = "%[2]s/eastline-stock.csv"
stock.every = "2s"

[suppliers.webparts]
scrape = { listings = ["%[3]s/parts"], delay = "10ms" }
backfill = { url = "%[3]s/p/{sku}", delay = "10ms" }
every = "24h"

[suppliers.rheinteile]
file = "feeds/rheinteile.csv"
encoding = "latin1"
every = "24h"

[channels.storefront]
type = "webhook"
url = "%[4]s"
`

// plainSupplier is the config of one that only sends a file.
const plainSupplier = `
[suppliers.%[1]s]
file = "feeds/%[1]s.csv"
currency = "USD"
every = "24h"
`

// bulkline is a feed with breaks, warehouses and a replacement.
//
//go:embed bulkline.csv
var bulkline string

const listings = `sku,supplier,supplier_sku
FRONT-CALIPER,northgate,NG-1001
BRAKE-PADS,northgate,NG-1003
OIL-FILTER,northgate,NG-1004
`

// A world is the stand-ins, which last as long as the process, and the aggregator's settings for them.
type world struct {
	dir        string
	env        []string
	storefront *standin.Receiver
}

func newWorld(dir, samples string) (*world, error) {
	files, password := filepath.Join(dir, "feeds"), rand.Text()
	market := filepath.Join(samples, "..", "market")
	if err := errors.Join(os.CopyFS(files, os.DirFS(samples)), os.CopyFS(files, os.DirFS(market))); err != nil {
		return nil, err
	}
	sftp, errSFTP := standin.NewSFTP(standin.SFTPOptions{Dir: files, Password: password})
	barcodes, err := cli.ReadFile(filepath.Join(files, "webparts-barcodes.csv"), backfill.Read)
	webparts, errOpen := source.Open("", filepath.Join(files, "webparts.csv"), source.Dialect{}, nil)
	if errOpen != nil {
		return nil, errOpen
	}
	defer webparts.Close()
	var pages []feed.Row
	for row, rowErr := range barcodes.Apply(webparts.Rows(), nil) {
		pages, err = append(pages, row), errors.Join(err, rowErr)
	}
	if err = errors.Join(err, errSFTP); err != nil {
		return nil, err
	}
	w := &world{dir: dir, storefront: standin.NewReceiver()}
	w.env = []string{
		"DATABASE_URL=", "AGGREGATOR_PASSWORD=", "AGGREGATOR_DATA=" + filepath.Join(dir, "data"), "AGGREGATOR_CONFIG=" + filepath.Join(dir, "aggregator.toml"),
		"NORTHGATE_PASSWORD=" + password, "WEBHOOK_SECRET=" + w.storefront.Secret,
	}
	serve := func(h http.Handler) string { return httptest.NewServer(h).URL }
	settings := fmt.Sprintf(configText, sftp.Addr(), serve(http.FileServer(http.Dir(files))), serve(standin.Shop(pages)), serve(w.storefront))
	for _, supplier := range []string{"bulkline", "depot", "longhaul", "summit", "trailshop"} {
		settings += fmt.Sprintf(plainSupplier, supplier)
	}
	for name, text := range map[string]string{
		"aggregator.toml":    settings,
		"known_hosts":        sftp.KnownHosts,
		"listings.csv":       listings,
		"feeds/bulkline.csv": bulkline,
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return w, err
}
