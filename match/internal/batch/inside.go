package batch

// Inside lets the packages beside match into a match.Catalog, though no other program: the catalog embeds it
// under an unexported name. P is match.Product.
type Inside[P any] struct{ view View[P] }

// A View is a catalog's batch, and quicker ways to parts of its products.
type View[P any] struct {
	*Batch
	// AppendID appends a product's id as a cell of CSV.
	AppendID func(dst []byte, product int) []byte
	// LoadOffers is Catalog.Load, but leaves the product without an id, a brand, a number and a title.
	LoadOffers func(product int, p *P)
}

// InsideOf returns what a catalog embeds.
func InsideOf[P any](view View[P]) Inside[P] { return Inside[P]{view} }

func (i *Inside[P]) open() View[P] { return i.view } //nolint:unused // Open calls it

// Open takes a *match.Catalog.
func Open[P any](catalog interface{ open() View[P] }) View[P] { return catalog.open() }
