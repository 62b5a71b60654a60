package batch

// Inside lets the packages beside match read a match.Catalog's packed rows, though no other program can:
// the catalog embeds it under an unexported name.
type Inside struct{ view View }

// A View is a catalog's batch, and its products' ids.
type View struct {
	*Batch
	// AppendID appends one as a cell of CSV.
	AppendID func(dst []byte, product int) []byte
}

// InsideOf returns what a catalog embeds.
func InsideOf(view View) Inside { return Inside{view} }

func (i *Inside) open() View { return i.view }

// Open takes a *match.Catalog.
func Open(catalog interface{ open() View }) View { return catalog.open() }
