package stock

import "time"

// A Source is where a supplier's files come from.
type Source uint8

// The sources.
const (
	Feed      Source = iota // lists the offers, and may give their stock
	StockFile               // gives only stock
)

func (s Source) other() Source { return 1 - s }

// A Fetch is one reading of a source.
type Fetch struct {
	Source Source
	// ChangesOnly says that an offer which the file leaves out stays as it is.
	ChangesOnly bool
	// GivesStock is false of a feed that does not vouch for its supplier's stock, as one with no quantities does not.
	GivesStock bool
	// Digest is the same for the same content.
	Digest uint64
	// At is when the fetch began, by your clock. Date is what the file claims, if it claims any.
	At, Date time.Time
	// Live says that the source always gives the present stock, so that even unchanged content is new.
	Live bool
}

// A Supplier is what is known of one supplier's files. The zero value has had none. It can be stored as JSON.
type Supplier struct {
	Sources [2]History `json:"sources"` // by Source
}

// A History is what is known of one source.
type History struct {
	// AsOf is how recent the stock is that was applied from it, and WholeAsOf that of the last file with all of it.
	AsOf      time.Time `json:"as_of,omitzero"`
	WholeAsOf time.Time `json:"whole_as_of,omitzero"`
	// HeldAsOf is zero unless one of its files is held. HeldChanges says that it has changes only.
	HeldAsOf    time.Time `json:"held_as_of,omitzero"`
	HeldChanges bool      `json:"held_changes,omitzero"`

	// The rest is about the content that it gave last.
	Fetched    time.Time `json:"fetched,omitzero"`
	FirstSeen  time.Time `json:"first_seen,omitzero"`
	Digest     uint64    `json:"digest,string"`
	Date       time.Time `json:"date,omitzero"`
	NewestDate time.Time `json:"newest_date,omitzero"` // that any of its files had
	Age        Age       `json:"age"`
}

// AsOf is how recent the supplier's stock is. It is zero if it never gave any.
func (s Supplier) AsOf() time.Time { return later(s.Sources[Feed].AsOf, s.Sources[StockFile].AsOf) }

// An Age says when a file's content was true.
type Age struct {
	// It was true no earlier than Earliest and no later than Latest. Freshness counts from AsOf.
	Earliest time.Time `json:"earliest,omitzero"`
	AsOf     time.Time `json:"as_of,omitzero"`
	Latest   time.Time `json:"latest,omitzero"`
	// Outdated content is older than content that its source gave before. It raises nothing, and ends no hold.
	Outdated bool `json:"outdated,omitzero"`
}

// A File is a Fetch that has been dated.
type File struct {
	Fetch
	Age
	// IsRepeat says that the source gave the same content last time.
	IsRepeat bool

	before  Supplier
	history History // the source's, with this fetch
}

// clockSlack is how far ahead a date may be, and still be credible.
const clockSlack = time.Minute

// Receive dates a file. Its date is only a claim: content that changed is no older than the
// previous fetch, and content that did not is no newer than it was, unless a credible date has advanced.
func (Rule) Receive(s Supplier, f Fetch) File {
	h := s.Sources[f.Source]
	file := File{Fetch: f, before: s, IsRepeat: !h.Fetched.IsZero() && f.Digest == h.Digest, history: h}
	isDated := !f.Date.IsZero() && !f.Date.After(f.At.Add(clockSlack))
	date := earlier(endOf(f.Date), f.At)
	switch {
	case f.At.Before(h.Fetched): // a later fetch has overtaken it
		file.Age = Age{Latest: f.At, Outdated: true}
		return file
	case f.Live:
		file.Age = Age{Earliest: f.At, AsOf: f.At, Latest: f.At}
	case file.IsRepeat && isDated && f.Date.After(h.Date) && !date.Before(h.NewestDate):
		file.Age = Age{Earliest: later(date, h.Age.Earliest), AsOf: later(date, h.Age.AsOf), Latest: later(date, h.Age.Latest)}
	case file.IsRepeat:
		file.Age = h.Age
	case !isDated && h.Fetched.IsZero(): // there is nothing to doubt it by
		file.Age = Age{Earliest: f.At, AsOf: f.At, Latest: f.At}
	case !isDated:
		file.Age = Age{Earliest: h.Fetched, AsOf: f.At, Latest: f.At}
	case h.Age.Outdated && f.Date.Equal(h.NewestDate): // the newest file is back, after an old one
		file.Age = Age{Earliest: date, AsOf: date, Latest: f.At}
	case date.Before(h.NewestDate) && !h.keepsPace(f):
		file.Age = Age{Earliest: date, AsOf: date, Latest: f.At, Outdated: true}
	case date.Before(h.Fetched): // the clock is slow, or the file was long on its way
		file.Age = Age{Earliest: date, AsOf: h.Fetched, Latest: f.At}
	default:
		file.Age = Age{Earliest: date, AsOf: date, Latest: date}
	}
	file.history = h.after(file, isDated)
	return file
}

// IsFrozen reports whether a source of stock still answers, but has given nothing newer for over
// half the time that its stock counts. Its export has most likely stopped.
func (r Rule) IsFrozen(h History) bool {
	givesStock := !h.AsOf.IsZero()
	isRepeating := h.Fetched.After(h.FirstSeen) && !h.FirstSeen.IsZero()
	lifetime := r.expires(h.Age.AsOf).Sub(h.Age.AsOf)
	return givesStock && isRepeating && h.Fetched.Sub(h.Age.AsOf) > lifetime/2
}

// keepsPace tells a clock that was set back from a series of old files: its dates go on as ours do.
func (h History) keepsPace(f Fetch) bool {
	step := f.Date.Sub(h.Date)
	return h.Age.Outdated && step >= 0 && step <= 2*f.At.Sub(h.FirstSeen)
}

func (h History) after(f File, isDated bool) History {
	switch {
	case f.Outdated:
	case isDated && f.IsRepeat:
		h.NewestDate = later(h.NewestDate, earlier(f.Date, f.At))
	case isDated:
		h.NewestDate = earlier(f.Date, f.At)
	case !f.IsRepeat:
		h.NewestDate = f.At
	}
	if !f.IsRepeat {
		h.FirstSeen = f.At
	}
	h.Fetched, h.Digest, h.Date, h.Age = f.At, f.Digest, f.Date, f.Age
	return h
}

// endOf allows for the dates of HTTP and SFTP, which are cut to the second.
func endOf(date time.Time) time.Time {
	if date.Nanosecond() == 0 {
		return date.Add(time.Second - time.Microsecond)
	}
	return date
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
