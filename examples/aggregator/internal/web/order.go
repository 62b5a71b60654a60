package web

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed/source"
	"github.com/partmatch/partmatch/match/compare"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/report"
)

const (
	maxUpload = quote.MaxOrderBytes
	// maxOrderForm has room for a new file beside the last one, which is in base64.
	maxOrderForm = maxUpload + maxUpload*4/3 + maxForm
)

var maxUploadText = fmt.Sprint(maxUpload>>20, " MiB")

// quote takes the order as the request's body.
func (s *Site) quote(r *http.Request, rates compare.Rates) (*tables, error) {
	priced, err := s.price(r.Context(), r.Body, "order", quote.Options{Rates: rates, Reman: r.URL.Query().Get("reman") == "1"})
	return tablesOf(priced), err
}

func tablesOf(priced quote.Quote) *tables {
	lines, totals := report.Quote(priced)
	return &tables{all: []report.Table{lines, totals}}
}

func (s *Site) price(ctx context.Context, file io.Reader, name string, opts quote.Options) (quote.Quote, error) {
	order, err := quote.ReadOrder(file, name, source.Dialect{})
	if err != nil {
		return quote.Quote{}, fmt.Errorf("%w: %w", errRequest, err)
	}
	index, err := s.DB.Catalog.Index(ctx)
	if err != nil {
		return quote.Quote{}, err
	}
	return quote.Price(ctx, index, order, opts)
}

// An orderPage is the form, and what came of it. The server keeps no order.
type orderPage struct {
	Text, Rates string
	Reman       bool
	// The page carries an uploaded file, so that it can be priced again or downloaded.
	FileName string
	file     []byte

	Problem string
	Quote   *quote.Quote
}

func emptyOrder(*http.Request) (*orderPage, error) { return new(orderPage), nil }

// MaxBytes is the size limit, which MaxText states.
func (*orderPage) MaxBytes() int { return maxUpload }

// MaxText states the size limit.
func (*orderPage) MaxText() string { return maxUploadText }

// File returns the uploaded file as a form can hold it.
func (p *orderPage) File() string { return base64.RawURLEncoding.EncodeToString(p.file) }

// NeedsRate reports whether some line could be priced if a rate were given.
func (p *orderPage) NeedsRate() bool {
	return slices.ContainsFunc(p.Quote.Lines, func(l quote.PricedLine) bool {
		return l.Status == quote.CurrenciesDiffer && !slices.Contains(l.Notes, string(compare.CurrencyUnknown))
	})
}

// read takes a new file before pasted lines, and those before the file that the page carried.
func (p *orderPage) read(r *http.Request) (err error) {
	var tooLarge *http.MaxBytesError
	if err := r.ParseMultipartForm(maxOrderForm); errors.As(err, &tooLarge) {
		return errTooLarge
	} else if err != nil {
		return fmt.Errorf("%w: %w", errRequest, err)
	}
	p.Text, p.Rates, p.Reman = r.FormValue("text"), r.FormValue("rate"), r.FormValue("reman") == "1"
	if upload, header, err := r.FormFile("file"); err == nil {
		defer upload.Close()
		if header.Size > maxUpload {
			return errTooLarge
		}
		p.Text, p.FileName = "", header.Filename
		p.file, err = io.ReadAll(upload)
		return err
	}
	if strings.TrimSpace(p.Text) != "" {
		return nil
	}
	p.FileName = r.FormValue("kept_name")
	if p.file, err = base64.RawURLEncoding.DecodeString(r.FormValue("kept")); err != nil || p.FileName == "" {
		return fmt.Errorf("%w: paste an order, or choose a file", errRequest)
	}
	return nil
}

func (s *Site) priceForm(r *http.Request, page *orderPage) (quote.Quote, error) {
	if err := page.read(r); err != nil {
		return quote.Quote{}, err
	}
	rates, err := ratesOf(r.Form)
	if err != nil {
		return quote.Quote{}, err
	}
	opts := quote.Options{Rates: rates, Reman: page.Reman}
	if page.FileName != "" {
		return s.price(r.Context(), bytes.NewReader(page.file), page.FileName, opts)
	}
	return s.price(r.Context(), strings.NewReader(page.Text), "order", opts)
}

// orderPage shows a mistake beside the form, so that nothing has to be typed again.
func (s *Site) orderPage(w http.ResponseWriter, r *http.Request) {
	page := new(orderPage)
	priced, err := s.priceForm(r, page)
	switch {
	case errors.Is(err, errRequest) || errors.Is(err, errTooLarge):
		page.Problem = sentence(err.Error())
		show(s, w, r, statusOf(err), "order", page)
	case err != nil:
		s.fail(w, r, err)
	case r.Form.Has("download"):
		s.download(w, report.XLSX, tablesOf(priced))
	default:
		page.Quote = &priced
		show(s, w, r, http.StatusOK, "order", page)
	}
}
