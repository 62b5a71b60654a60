package review

import "slices"

// A seeker is one goroutine's means of finding look-alikes. Its results last until its next call.
type seeker struct {
	*catalog
	maker   clueMaker
	scorer  scorer
	index   *clueIndex
	indexed []bool

	// byNumber has the meetings of a number in a product, which its next row is likely to have too.
	byNumber []meeting
	number   numberToFind
	product  uint32

	clues, likely []clue
	byTitle       []meeting
	others        []uint32
	pairs         []Pair
}

// A meeting is a row of the index that shares a clue with some row of a product.
type meeting struct {
	row uint32
	// isSameNumber is false where only a part of a number is shared, or a word of two titles.
	isSameNumber bool
	sharesSeller bool
}

func newSeeker(c *catalog, index *clueIndex, indexed []bool) *seeker {
	return &seeker{catalog: c, maker: clueMaker{catalog: c}, scorer: scorer{catalog: c}, index: index, indexed: indexed}
}

// bestFor returns a row's best candidates among the indexed rows.
func (s *seeker) bestFor(row, product uint32) []Pair {
	const (
		// Some will be lost to rivals, so more are kept than can be queued.
		kept = 4 * pairsPerProduct
		// hopeless are odds at which titles alone are not worth weighing against rivals.
		hopeless = 0.01
	)
	s.pairs = s.pairs[:0]
	for _, other := range s.sharingAClue(row, product) {
		if len(s.answered) > 0 && s.answered[s.questionOf(row, other)] {
			continue
		}
		j := s.scorer.judge(row, other)
		if j.Reason == noReason || j.Reason == SimilarTitles && j.odds <= hopeless {
			continue
		}
		s.pairs = append(s.pairs, newPair(row, other, j))
	}
	if len(s.pairs) <= kept {
		return s.pairs
	}
	slices.SortFunc(s.pairs, bestFirst)
	return s.pairs[:kept]
}

// sharingAClue leaves out the rows whose products cannot be one with this row's.
func (s *seeker) sharingAClue(row, product uint32) []uint32 {
	s.maker.read(row)
	if own := &s.maker.number; product != s.product || !own.equals(&s.number) {
		s.product, s.number.text = product, append(s.number.text[:0], own.text...)
		s.number.brand, s.number.hasVariants = own.brand, own.hasVariants
		s.clues = s.maker.appendNumberClues(s.clues[:0], row)
		s.byNumber = s.appendMeetings(s.byNumber[:0], product)
	}
	s.clues = s.maker.appendTitleClues(s.clues[:0], row)
	s.byTitle = s.appendMeetings(s.byTitle[:0], product)

	s.others = s.others[:0]
	for _, meetings := range [...][]meeting{s.byNumber, s.byTitle} {
		for _, m := range meetings {
			isFoundFromOther := s.indexed[row] && m.row <= row // a pair of indexed rows is found from the lower
			if !isFoundFromOther && (!m.sharesSeller || m.isSameNumber && s.mayBeRelisted(row, m.row)) {
				s.others = append(s.others, m.row)
			}
		}
	}
	slices.Sort(s.others)
	return slices.Compact(s.others)
}

// appendMeetings looks up s.clues, which are of a row in a product.
func (s *seeker) appendMeetings(meetings []meeting, product uint32) []meeting {
	s.likely = s.index.appendMayMeet(s.likely[:0], s.clues)
	for _, own := range s.likely {
		near := s.index.near(own)
		for i := range near {
			other := &near[i]
			if other.key != own.key || !other.cut.meets(own.cut) || s.profiles[product].conflict(other.profile) != noReason {
				continue
			}
			isSameNumber := own.cut == whole && other.cut <= titleWord || own.cut == titleWord && other.cut == whole
			sharesSeller := s.profiles[product].sellers&other.profile.sellers != 0
			if sharesSeller && s.Sellers() > sellerBits {
				sharesSeller = s.shareSeller(product, s.Products.Of(other.row))
			}
			if !sharesSeller || isSameNumber {
				meetings = append(meetings, meeting{other.row, isSameNumber, sharesSeller})
			}
		}
	}
	return meetings
}

// mayBeRelisted is for rows with one number. It is true if they are of two suppliers and products, and one has the number only in its title.
func (c *catalog) mayBeRelisted(a, b uint32) bool {
	return (c.isLoneTitle(a) || c.isLoneTitle(b)) && c.SellerOf(a) != c.SellerOf(b) && c.Products.Of(a) != c.Products.Of(b)
}
