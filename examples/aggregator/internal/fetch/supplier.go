// Package fetch gets suppliers' files, on demand or on a schedule, and hands them to the store.
package fetch

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed/stock"
	"github.com/partmatch/partmatch/match/config"

	"github.com/partmatch/partmatch/feed/source"

	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
)

// A Supplier has the partmatch command's settings, and says where its files are and when to get them.
type Supplier struct {
	source.Supplier
	Source
	Stock       Stock           `toml:"stock"`
	MaxStockAge source.Duration `toml:"max_stock_age"`
	Hold        Hold            `toml:"hold"`
	// Getenv gives the variables that the settings name.
	Getenv func(name string) string `toml:"-"`
}

// Hold says when a feed is held, and what is sold meanwhile.
type Hold struct {
	stock.Limits
	KeepSelling bool `toml:"keep_selling"`
}

// Stock describes a stock-only file.
type Stock struct {
	source.StockFile
	Source
}

// A Source is a remote file and a schedule. ${NAME} in URL and Headers is an environment variable.
type Source struct {
	URL         string            `toml:"url"`
	Headers     map[string]string `toml:"headers"`
	PasswordEnv string            `toml:"password_env"`
	KeyFile     string            `toml:"key_file"`
	KnownHosts  string            `toml:"known_hosts"`
	// CAFile holds the certificates to trust in place of the system's.
	CAFile string `toml:"ca_file"`
	// PlainFTP does without TLS. ImplicitTLS is for an FTP server that speaks it from the first byte, as one on port 990 does.
	PlainFTP    bool `toml:"plain_ftp"`
	ImplicitTLS bool `toml:"implicit_tls"`
	// Timeout is how long a server may send nothing, or next to nothing.
	Timeout source.Duration `toml:"timeout"`

	// Live says that the source always has the present stock, so that unchanged content stays fresh.
	Live bool `toml:"live"`

	// Runs are due at each multiple of Every since midnight UTC, plus Offset.
	Every  source.Duration `toml:"every"`
	Offset source.Duration `toml:"offset"`
}

// Prepare makes the supplier's paths relative to its config file, and checks its settings.
func (s *Supplier) Prepare(configFile string) error {
	config.ResolvePaths(configFile, &s.File, &s.KeyFile, &s.KnownHosts, &s.CAFile, &s.Stock.CAFile, &s.Stock.File, &s.Stock.KeyFile, &s.Stock.KnownHosts)
	// A stock file on the feed's server is reached in the same way.
	if own := &s.Stock.Source; s.URL != "" && server(own.URL) == server(s.URL) && own.PasswordEnv+own.KeyFile+own.KnownHosts == "" && own.Headers == nil {
		own.Headers, own.PasswordEnv, own.KeyFile, own.KnownHosts = s.Headers, s.PasswordEnv, s.KeyFile, s.KnownHosts
	}
	if own := &s.Stock.Source; s.URL != "" && server(own.URL) == server(s.URL) {
		own.CAFile, own.PlainFTP, own.ImplicitTLS = cmp.Or(own.CAFile, s.CAFile), own.PlainFTP || s.PlainFTP, own.ImplicitTLS || s.ImplicitTLS
	}
	if s.Stock.Every.Duration == 0 && s.Has(store.StockOnly) {
		s.Stock.Every, s.Stock.Offset = s.Every, s.Offset
	}
	if err := s.Stock.validate(s.Stock.File != ""); err != nil {
		return fmt.Errorf("stock: %w", err)
	}
	return cmp.Or(s.base().Validate(), s.validate(s.base().File != "" || s.base().Scrape != nil), s.Hold.Validate())
}

// base returns the settings that the partmatch command has too.
func (s Supplier) base() source.Supplier {
	s.Supplier.Stock = s.Stock.StockFile
	return s.Supplier
}

// server is a URL's scheme, user and host.
func server(address string) string {
	parts := strings.SplitN(address, "/", 4)
	return strings.Join(parts[:min(len(parts), 3)], "/")
}

func (s Source) validate(hasOtherSource bool) error {
	switch {
	case s.URL != "" && hasOtherSource:
		return errors.New("give one of file, url and scrape")
	case s.Every.Duration != 0 && s.Every.Duration < time.Second:
		return errors.New("every must be a second or more")
	case s.Every.Duration != 0 && s.URL == "" && !hasOtherSource:
		return errors.New("every needs a file, url or scrape to load")
	case s.URL == "":
		return nil
	}
	u, err := url.Parse(secret.Mask(s.URL))
	if err != nil || u.Host == "" || !slices.Contains([]string{"https", "http", "sftp", "ftps", "ftp"}, u.Scheme) {
		return errors.New("the url must start with https://, http://, sftp://, ftps:// or ftp://, and name a host")
	}
	if s.PlainFTP && (u.Scheme != "ftp" || s.ImplicitTLS) {
		return errors.New("plain_ftp is for an ftp:// url without implicit_tls")
	}
	if _, has := u.User.Password(); has {
		return errors.New("the url holds a password; put it in the environment, and name the variable in password_env")
	}
	if u.Scheme == "sftp" && (u.User.Username() == "" || s.KnownHosts == "" || s.PasswordEnv+s.KeyFile == "") {
		return errors.New("an sftp url needs a user, as in sftp://user@host/feed.csv, known_hosts, and password_env or key_file")
	}
	return nil
}

// describe names no more of a URL than its host, since the rest may be a secret.
func (s Source) describe() string {
	u, err := url.Parse(secret.Mask(s.URL))
	if err != nil {
		return "a download"
	}
	return "a download from " + u.Hostname()
}

// Has reports whether the supplier's settings say where a kind of file is.
func (s Supplier) Has(kind store.Kind) bool {
	file, source := s.locate(kind)
	return file != "" || source.URL != "" || kind == store.Full && s.Scrape != nil
}

func (s Supplier) locate(kind store.Kind) (file string, source Source) {
	if kind == store.StockOnly {
		return s.Stock.File, s.Stock.Source
	}
	return s.File, s.Source
}
