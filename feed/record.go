package feed

// A Record is one row of text cells, before typing. See [FromRecords].
type Record struct {
	Line  int
	Cells []string
	// Names are the column names, for a source that has no header record.
	// They may grow at the end from one record to the next.
	Names []string
	// Numbers holds, for a cell stored as a number, that number with a decimal point.
	// It may be shorter than Cells.
	Numbers []string
	// These go into the row, for a source that has them apart from its cells.
	Breaks       []Break
	FormerSKU    string
	Relations    []Relation
	Discontinued bool
	// Text is the record as written, for reports.
	Text string
	// Err rejects the record. Stats count it by identity, so use a sentinel.
	Err error

	width int  // how many cells it must have; 0 for any
	clean bool // known to be UTF-8 without a NUL
}

func cellAt(cells []string, i int) string {
	if uint(i) >= uint(len(cells)) {
		return ""
	}
	return trim(cells[i])
}

func (r *Record) cell(i int) string { return cellAt(r.Cells, i) }

// firstOf returns the first of some cells that is filled.
func (r *Record) firstOf(columns []int) string {
	for _, c := range columns {
		if cell := r.cell(c); cell != "" {
			return cell
		}
	}
	return ""
}

func (r *Record) filled() (n int) {
	for _, cell := range r.Cells {
		if trim(cell) != "" {
			n++
		}
	}
	return n
}

func (r *Record) number(i int) string {
	if uint(i) >= uint(len(r.Numbers)) {
		return ""
	}
	return machineNumber(r.Numbers[i])
}
