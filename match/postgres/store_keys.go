package postgres

import (
	"context"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/partmatch/partmatch/match"
)

// A pageQuery is what follows FROM in a query of pages, with its arguments.
type pageQuery struct {
	from string
	args []any
}

// eachPage gives them in any order. A page's data lasts only as long as the call.
func (s *store) eachPage(ctx context.Context, q pageQuery, each func(page)) error {
	var key, number int64
	var data pgtype.DriverBytes
	return s.each(ctx, []any{&key, &number, &data}, func() error {
		each(page{postingOf(match.Key(key), uint32(number)), data})
		return nil
	}, `SELECT floor_key, floor_number, postings FROM `+q.from, q.args...)
}

func (s *store) readPages(ctx context.Context, q pageQuery) (all pages, err error) {
	err = s.eachPage(ctx, q, func(p page) { all = append(all, page{p.floor, slices.Clone(p.data)}) })
	slices.SortFunc(all, func(a, b page) int { return comparePostings(a.floor, b.floor) })
	return all, err
}

// numbersUnder returns those of the records under each key. With a limit above zero, it gives any so many.
// It keeps no page, since a large change may read them all.
func (s *store) numbersUnder(ctx context.Context, keys []match.Key, limit int) ([][]uint32, error) {
	wanted := slices.Compact(slices.Sorted(slices.Values(keys)))
	spans := make([]match.Span, len(wanted))
	for i, key := range wanted {
		spans[i] = match.Span{Low: key, High: key}
	}
	found := make([][]uint32, len(wanted))
	err := s.eachPage(ctx, s.pagesOver(spans, limit), func(p page) {
		for at, number := range p.under(wanted) {
			if limit <= 0 || len(found[at]) < limit {
				found[at] = append(found[at], number)
			}
		}
	})
	numbers := make([][]uint32, len(keys))
	for i, key := range keys {
		at, _ := slices.BinarySearch(wanted, key)
		numbers[i] = found[at]
	}
	return numbers, err
}

// wantsAllPages is true for a match with so many keys that one scan is quicker than finding the page of each.
func (s *store) wantsAllPages(keys int) bool {
	const recordsPerKey = 50
	return s.isMatching && keys*recordsPerKey > s.count
}

// pageFor is the table of the one page in which the posting (key, number) belongs.
const pageFor = `SELECT * FROM catalog.key_pages WHERE (floor_key, floor_number) <= (key, number) ORDER BY floor_key DESC, floor_number DESC LIMIT 1`

// pagesOver finds at least the pages with the postings in some spans or, with a limit above zero, with so many of each.
func (s *store) pagesOver(spans []match.Span, limit int) pageQuery {
	lows, highs := make([]int64, len(spans)), make([]int64, len(spans))
	for i, span := range spans {
		lows[i], highs[i] = int64(span.Low), int64(span.High)
	}
	if s.wantsAllPages(len(spans)) {
		return pageQuery{`catalog.key_pages WHERE floor_key <= $1`, []any{slices.Max(highs)}}
	}
	return pageQuery{`(SELECT DISTINCT ON (floor_key, floor_number) p.* FROM unnest($1::bigint[], $2::bigint[]) AS span (key, high), (VALUES (0)) AS least (number),
		LATERAL ((` + pageFor + `) UNION ALL (
			SELECT * FROM catalog.key_pages WHERE floor_key BETWEEN key AND high ORDER BY floor_key, floor_number LIMIT nullif($3, 0))) p) found`, []any{lows, highs, limit}}
}

// pagesFor finds at least the pages in which some postings belong.
func (s *store) pagesFor(postings []posting) pageQuery {
	if s.wantsAllPages(len(postings)) {
		return pageQuery{from: `catalog.key_pages`}
	}
	keys, numbers := columnsOfPostings(postings)
	return pageQuery{`(SELECT DISTINCT ON (floor_key, floor_number) p.* FROM unnest($1::bigint[], $2::bigint[]) AS posting (key, number),
		LATERAL (` + pageFor + `) p) found`, []any{keys, numbers}}
}

func columnsOfPostings(postings []posting) (keys, numbers []int64) {
	for _, p := range postings {
		keys, numbers = append(keys, int64(p.key())), append(numbers, int64(p.number))
	}
	return keys, numbers
}

// A pageChange is a page with the postings that it gains and loses.
type pageChange struct {
	page
	gained, lost []posting
}

// refile rewrites the pages that gain or lose postings. Both lists are in order.
func (s *store) refile(ctx context.Context, gained, lost []posting) error {
	all, err := s.readPages(ctx, s.pagesFor(slices.Concat(gained, lost)))
	if err != nil {
		return err
	}
	var changes []pageChange
	var floors []posting
	for i, p := range all {
		change := pageChange{p, gained, lost}
		if i+1 < len(all) {
			change.gained, change.lost = below(gained, all[i+1].floor), below(lost, all[i+1].floor)
		}
		if gained, lost = gained[len(change.gained):], lost[len(change.lost):]; len(change.gained)+len(change.lost) > 0 {
			changes, floors = append(changes, change), append(floors, p.floor)
		}
	}
	keys, numbers := columnsOfPostings(floors)
	// There is one partition, so a ctid names one row.
	err = s.exec(ctx, `DELETE FROM catalog.key_pages WHERE ctid = ANY (ARRAY (SELECT (SELECT ctid FROM catalog.key_pages WHERE (floor_key, floor_number) = (key, number))
		FROM unnest($1::bigint[], $2::bigint[]) AS floors (key, number)))`, keys, numbers)
	if err != nil {
		return err
	}
	to := s.startCopy(ctx, `catalog.key_pages`, pageColumns, false)
	for i := 0; i < len(changes) && err == nil; i++ {
		const longestPosting = 14
		c, size := &changes[i], pageLimit
		if len(c.data)+longestPosting*len(c.gained) > pageLimit {
			size = pageFill
		}
		err = to.pages(cut(c.floor, c.with(c.gained, c.lost), size))
	}
	return to.close()
}

const pageColumns = `floor_key, floor_number, postings`

func (w *copier) pages(all iter.Seq[page]) error {
	for p := range all {
		err := w.row()
		w.bigint(int64(p.floor.key()))
		w.bigint(int64(p.floor.number))
		w.length(len(p.data))
		if w.buf = append(w.buf, p.data...); err != nil {
			return err
		}
	}
	return nil
}
