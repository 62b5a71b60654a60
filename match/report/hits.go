package report

import (
	"io"
	"maps"
	"slices"

	"github.com/partmatch/partmatch/match/search"
)

// foundBy is the column for a hit's reason.
const foundBy = "found_by"

// WriteHits writes the products that a search found, as CSV or JSON Lines, each with why it was found.
func WriteHits(w io.Writer, hits []search.Hit, opts Options) error {
	opts.Extra = append(slices.Clip(opts.Extra), foundBy)
	text, err := opts.header(productColumns)
	if err != nil {
		return err
	}
	for _, hit := range hits {
		if opts.Format == JSONLines {
			p := ProductOf(&hit.Product)
			p.FoundBy = hit.Reason
			text = appendJSON(text, p)
			continue
		}
		hit.Offers = slices.Clone(hit.Offers)
		for i := range hit.Offers {
			extra := map[string]string{foundBy: string(hit.Reason)}
			maps.Copy(extra, hit.Offers[i].Extra)
			hit.Offers[i].Extra = extra
		}
		text = appendOffers(text, &hit.Product, opts.Extra)
	}
	_, err = w.Write(text)
	return err
}
