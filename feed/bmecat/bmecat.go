// Package bmecat reads a BMEcat 1.2 or 2005 catalog as a feed, one article at a time.
//
// A row's cost is for one order unit, and its pack is the content of one. The format has no stock.
// A price that does not hold at Config.Date is used only where the article has no other, and has a caveat.
// T_UPDATE_PRODUCTS and T_UPDATE_PRICES are updates: see feed.Reader.Update.
package bmecat

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/feed/internal/xmlscan"
)

// Options choose among an article's prices.
type Options struct {
	// CostTypes are the price types that may be your cost, the preferred first.
	// The default is net_customer, net_list, and last net_customer_exp, which is for express delivery.
	CostTypes []string
}

type header struct {
	Catalog defaults `xml:"CATALOG"`
	Parties []struct {
		IDs  []string `xml:"PARTY_ID"`
		Name string   `xml:"ADDRESS>NAME"`
	} `xml:"PARTIES>PARTY"`
}

type reader struct {
	Options
	*xmlscan.Scanner
	to                      *feed.Sink
	currency                string
	makers                  map[string]string // names by id
	today                   time.Time
	defaults                defaults
	isUpdate, updatesPrices bool
}

// NewReader reads a BMEcat document. One article may be 16 MiB long.
func NewReader(in io.Reader, cfg feed.Config, opts Options) *feed.Reader {
	if len(opts.CostTypes) == 0 {
		opts.CostTypes = []string{"net_customer", "net_list", "net_customer_exp"}
	}
	cfg.DecimalMark = '.'
	return feed.FromSource(func(to *feed.Sink) error {
		r := &reader{Options: opts, Scanner: xmlscan.New(in, cfg.Encoding), to: to, currency: cfg.Currency, makers: map[string]string{}}
		r.today = cmp.Or(cfg.Date, time.Now())
		if err := r.read(); err != nil {
			return fmt.Errorf("line %d: not whole BMEcat XML: %w", r.Line(), err)
		}
		return nil
	}, cfg)
}

func (r *reader) read() error {
	root, err := r.Next()
	if err == nil && root.Name.Local != "BMECAT" {
		err = fmt.Errorf("the root element is %s", root.Name.Local)
	}
	for err == nil {
		start, nextErr := r.Next()
		if errors.Is(nextErr, io.EOF) {
			return nil
		}
		switch name := start.Name.Local; {
		case nextErr != nil:
			return nextErr
		case name == "HEADER" && r.Depth() == 2:
			var h header
			err = xmlscan.Decode(r.Scanner, start, &h)
			r.takeHeader(h)
		case strings.HasPrefix(name, "T_UPDATE_"):
			r.to.MarkUpdate()
			r.isUpdate, r.updatesPrices = true, name == "T_UPDATE_PRICES"
		case (name == "ARTICLE" || name == "PRODUCT") && r.Depth() == 3:
			var a article
			line := r.Line()
			if err = xmlscan.Decode(r.Scanner, start, &a); err != nil {
				return err
			}
			if a.Mode == "delete" {
				r.to.Delete(a.sku())
			} else if rec := r.record(&a, line); !r.to.Add(&rec) {
				return nil
			}
		}
	}
	return err
}

func (r *reader) takeHeader(h header) {
	r.defaults, r.currency = h.Catalog, cmp.Or(strings.TrimSpace(h.Catalog.Currency), r.currency)
	for _, party := range h.Parties {
		for _, id := range party.IDs {
			r.makers[id] = party.Name
		}
	}
}
