package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store"
	"github.com/partmatch/partmatch/examples/aggregator/internal/store/orders"
	"github.com/partmatch/partmatch/match/quote"
	"github.com/partmatch/partmatch/match/report"
)

// The form only saves an order. All else is in the address of the page that prices it, so that Back, a reload and a link all work.

const (
	maxUpload = quote.MaxOrderBytes
	// maxOrderForm has room for a file and as much pasted text.
	maxOrderForm = 2*maxUpload + maxForm
)

var maxUploadText = fmt.Sprint(maxUpload>>20, " MiB")

// An orderPage is the form, and what came of it.
type orderPage struct {
	ID             string
	FileName, Text string
	// Settings are those of the address, with each line's pick once.
	Settings url.Values
	picks    map[int]string

	Problem string
	Reading []string
	Lines   int
	Quote   *quote.Quote
	// Seen stands for what is bought, so that a download is what the page showed.
	Seen string
}

func emptyOrder(*http.Request) (*orderPage, error) { return new(orderPage), nil }

// MaxBytes is the size limit, which MaxText states.
func (*orderPage) MaxBytes() int { return maxUpload }

// MaxText states the size limit.
func (*orderPage) MaxText() string { return maxUploadText }

// NeedsRate reports whether some line could be priced if a rate were given.
func (p *orderPage) NeedsRate() bool {
	return slices.ContainsFunc(p.Quote.Lines, func(l quote.PricedLine) bool {
		return l.Status == "currencies differ" && !slices.Contains(l.Notes, "a supplier's currency is unknown; declare it in the currency setting")
	})
}

// IsWorkbook reports whether the file may have sheets to choose among.
func (p *orderPage) IsWorkbook() bool {
	return strings.HasPrefix(strings.ToLower(path.Ext(p.FileName)), ".xls")
}

// IsPicked reports whether a person has chosen what a line means, and the choice still stands.
func (p *orderPage) IsPicked(l quote.PricedLine) bool {
	return slices.ContainsFunc(l.Candidates, func(c quote.Candidate) bool { return c.Product.ID == p.picks[l.Place] })
}

// IsFirstShare is false of the further rows of a line that is split.
func (p *orderPage) IsFirstShare(row int) bool {
	return row == 0 || p.Quote.Lines[row-1].Place != p.Quote.Lines[row].Place
}

// Download returns the address of one supplier's order or, for no supplier, of the whole.
func (p *orderPage) Download(supplier, format string) string {
	settings := maps.Clone(p.Settings)
	settings["download"], settings["seen"] = []string{format}, []string{p.Seen}
	if supplier != "" {
		settings.Set("supplier", supplier)
	}
	return orderAddress(p.ID, settings)
}

func orderAddress(id string, settings url.Values) string {
	return strings.TrimSuffix("/order/"+id+"?"+settings.Encode(), "?")
}

func settingsAmong(form url.Values) url.Values {
	settings := url.Values{}
	for _, name := range []string{"rate", "times", "split", "reman", "sheet"} {
		if form.Get(name) != "" {
			settings[name] = form[name]
		}
	}
	picks := picksIn(form)
	for _, place := range slices.Sorted(maps.Keys(picks)) {
		settings.Add("pick", fmt.Sprint(place, ":", picks[place]))
	}
	return settings
}

// saveOrder leads on even from an order that cannot be read, whose page then says why.
func (s *Site) saveOrder(w http.ResponseWriter, r *http.Request) {
	order, err := s.orderInForm(r)
	var id string
	if err == nil {
		id, err = orders.Save(r.Context(), s.DB, order)
	}
	settings := settingsAmong(r.Form)
	if err != nil {
		s.showOrder(w, r, &orderPage{Text: string(order.Typed), Settings: settings}, err)
		return
	}
	if id != r.FormValue("id") { // so its lines are others
		settings.Del("pick")
	}
	if format := r.FormValue("download"); format != "" {
		settings.Set("download", format)
	}
	http.Redirect(w, r, orderAddress(id, settings), http.StatusSeeOther)
}

// orderInForm takes a new file, or else the last one if that is still ticked.
func (s *Site) orderInForm(r *http.Request) (order orders.Order, err error) {
	var tooLarge *http.MaxBytesError
	if err := r.ParseMultipartForm(maxOrderForm); errors.As(err, &tooLarge) {
		return order, errTooLarge
	} else if err != nil {
		return order, fmt.Errorf("%w: %w", errRequest, err)
	}
	if text := r.FormValue("text"); strings.TrimSpace(text) != "" {
		order.Typed = []byte(text)
	}
	upload, header, err := r.FormFile("file")
	switch {
	case err == nil:
		defer upload.Close()
		if header.Size > maxUpload {
			return order, errTooLarge
		}
		r.Form.Del("sheet")
		order.FileName = header.Filename
		order.File, err = io.ReadAll(upload)
		return order, err
	case r.FormValue("keep") == "1":
		last, err := orders.Load(r.Context(), s.DB, r.FormValue("id"))
		order.FileName, order.File = last.FileName, last.File
		return order, err
	case order.Typed == nil:
		return order, fmt.Errorf("%w: paste an order, or choose a file", errRequest)
	}
	return order, nil
}

func (s *Site) orderPage(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	page := &orderPage{ID: r.PathValue("id"), Settings: settingsAmong(query), picks: picksIn(query)}
	err := s.priceSaved(r.Context(), page)
	switch format := report.Format(query.Get("download")); {
	case err != nil || format == "":
	case contentTypes[format] == "":
		err = fmt.Errorf("%w: download is csv or xlsx", errRequest)
	case cmp.Or(query.Get("seen"), page.Seen) != page.Seen:
		err = errPlanChanged
	default:
		var file *tables
		if file, err = tablesOf(*page.Quote, query.Get("supplier")); err == nil {
			s.download(w, format, file)
			return
		}
	}
	s.showOrder(w, r, page, err)
}

// showOrder shows a mistake beside the form, so that nothing has to be typed again.
func (s *Site) showOrder(w http.ResponseWriter, r *http.Request, page *orderPage, err error) {
	switch {
	case err == nil:
		show(s, w, r, http.StatusOK, "order", page)
	case statusOf(err) == http.StatusInternalServerError:
		s.fail(w, r, err)
	default:
		page.Problem = sentence(strings.Replace(err.Error(), quote.ErrOrder.Error()+": ", "", 1))
		show(s, w, r, statusOf(err), "order", page)
	}
}

// priceSaved puts typed lines after the file's, and numbers them on from there.
func (s *Site) priceSaved(ctx context.Context, page *orderPage) error {
	saved, err := orders.Load(ctx, s.DB, page.ID)
	if err != nil {
		return err
	}
	page.FileName, page.Text = saved.FileName, string(saved.Typed)
	var lines []quote.Line
	if saved.FileName != "" {
		if lines, err = readOrder(bytes.NewReader(saved.File), saved.FileName, page.Settings.Get("sheet"), &page.Reading); err != nil {
			return fmt.Errorf("%w (in %s)", err, saved.FileName)
		}
	}
	if len(saved.Typed) > 0 {
		typed, err := readOrder(bytes.NewReader(saved.Typed), "order", "", &page.Reading)
		if err != nil {
			return err
		}
		for i := 0; i < len(typed) && len(lines) > 0; i++ {
			typed[i].Number += lines[len(lines)-1].Number
		}
		lines = append(lines, typed...)
	}
	priced, err := s.price(ctx, lines, page.Settings)
	if err == nil {
		page.Lines, page.Quote, page.Seen = len(lines), &priced, digestOf(priced)
	}
	return err
}

func digestOf(priced quote.Quote) string {
	var texts []string
	for _, order := range priced.Orders {
		texts = append(texts, order.Supplier, order.Landed.String())
		for _, item := range order.Items {
			texts = append(texts, item.SKU, item.MPN, fmt.Sprint(item.Packs, item.Total))
		}
	}
	return store.Digest(texts...)
}
