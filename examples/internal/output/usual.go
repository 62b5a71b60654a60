package output

import (
	"bytes"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
)

// appendUsualOffer is a short cut through appendOffer. It writes every cell as it is, and then
// checks the whole record at once, which package bytes does far faster than a look at each cell.
// It gives up on an offer with a rarely used value, or with text that needs care.
func appendUsualOffer(dst []byte, p *match.Product, o *match.Offer) (_ []byte, ok bool) {
	currency := o.Cost.Currency
	if currency == "" || o.List.Currency != currency && !o.List.IsZero() || !o.Core.IsZero() || o.Pack != 0 ||
		o.MinOrder != 0 || o.Multiple != 0 || o.Breaks != nil || o.Warehouses != nil ||
		len(o.GTINs) > 1 || len(o.Repaired) > 0 || !o.Backfill.GTIN.IsZero() ||
		startsOddly(o.Supplier) || startsOddly(o.SKU) || startsOddly(p.ID) || startsOddly(o.Brand) || startsOddly(o.MPN) || startsOddly(o.Title) {
		return nil, false
	}
	start := len(dst)
	dst = append(append(append(append(append(dst, o.Supplier...), ','), o.SKU...), ','), p.ID...)
	if p.Tier == match.None && o.Link == match.None && o.Reason == match.NoMatch {
		dst = append(dst, ",none,none,"+match.NoMatch+","...)
	} else {
		dst = append(append(append(append(dst, ','), p.Tier.String()...), ','), o.Link.String()...)
		dst = append(append(append(dst, ','), o.Reason...), ',')
	}
	dst = append(append(append(append(dst, o.Brand...), ','), o.MPN...), ',')
	if len(o.GTINs) == 1 {
		dst, _ = o.GTINs[0].AppendText(dst)
	}
	if p.Condition == feed.New {
		dst = append(dst, ","+feed.New+","...)
	} else {
		dst = append(append(append(dst, ','), p.Condition...), ',')
	}
	dst, _ = o.Stock.AppendText(append(o.Cost.AppendAmount(dst), ','))
	dst = o.List.AppendAmount(append(append(append(dst, ','), currency...), ",,"...))
	dst = append(append(append(dst, ",,"...), o.Title...), ",,,,,,,\n"...)

	line := dst[start:]
	return dst, bytes.Count(line, []byte{','}) == len(ProductColumns)-1 && bytes.IndexByte(line, '\n') == len(line)-1 &&
		bytes.IndexByte(line, '"')&bytes.IndexByte(line, ';')&bytes.IndexByte(line, '\t')&bytes.IndexByte(line, '\r') == -1
}

func startsOddly(s string) bool { return s != "" && s[0] <= '@' && (s[0] < '0' || s[0] > '9') }
