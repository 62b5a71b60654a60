package report

import (
	"io"

	"github.com/partmatch/partmatch/match/search"
)

// foundBy is the column for a hit's reason.
const foundBy = "found_by"

// WriteHits writes the products that a search found, as CSV or JSON Lines, each with why it was found.
func WriteHits(w io.Writer, hits []search.Hit, opts Options) error {
	var reason search.Reason
	columns := offerLayout(opts.Extra).with(foundBy, func(*line) string { return string(reason) })
	lines := lineWriter{layout: columns}
	text, err := opts.header(columns)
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
		reason = hit.Reason
		text = lines.appendOffers(text, &hit.Product)
	}
	_, err = w.Write(text)
	return err
}
