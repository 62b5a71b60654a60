package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/partmatch/partmatch/feed/source"

	"github.com/partmatch/partmatch/examples/aggregator/internal/standin"
	"github.com/partmatch/partmatch/examples/internal/config"
	"github.com/partmatch/partmatch/feed"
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
	if err := os.CopyFS(files, os.DirFS(samples)); err != nil {
		return nil, err
	}
	sftp, errSFTP := standin.NewSFTP(standin.SFTPOptions{Dir: files, Password: password})
	barcodes, err := config.ReadFile(filepath.Join(files, "webparts-barcodes.csv"), source.ReadBackfills)
	var pages []feed.Row
	for row, rowErr := range barcodes.Apply(feed.Open(filepath.Join(files, "webparts.csv"), feed.Config{}).Rows()) {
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
	for name, text := range map[string]string{
		"aggregator.toml": fmt.Sprintf(configText, sftp.Addr(), serve(http.FileServer(http.Dir(files))), serve(standin.Shop(pages)), serve(w.storefront)),
		"known_hosts":     sftp.KnownHosts,
		"listings.csv":    listings,
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return w, err
}
