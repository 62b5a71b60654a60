package rows

import (
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/normalize"
)

// Sources makes one Source for all the rows that can share it. It is for one goroutine.
type Sources struct {
	Normalizer *normalize.Normalizer

	list   []*Source
	places map[sourceName]uint32
	// These only save time: the place of the last row, and of the last with each brand.
	last   uint32
	latest map[string]uint32
}

func (s *Sources) placeOf(r *feed.Row) uint32 {
	if len(s.list) > 0 && s.list[s.last].isOf(r) { // as in a feed that is in brand order
		return s.last
	}
	place, isKnown := s.latest[r.Brand]
	if !isKnown || !s.list[place].isOf(r) {
		place = s.find(sourceNameOf(r))
	}
	s.last = place
	return place
}

func (s *Sources) find(name sourceName) uint32 {
	place, isKnown := s.places[name]
	if !isKnown {
		place = s.add(name)
	}
	s.latest[s.list[place].Brand] = place
	return place
}

func (s *Sources) add(name sourceName) uint32 {
	if s.places == nil {
		s.places, s.latest = map[sourceName]uint32{}, map[string]uint32{}
	}
	name.Brand = strings.Clone(name.Brand) // which frees the reader's block
	place := uint32(len(s.list))
	s.places[name] = place
	s.list = append(s.list, &Source{
		sourceName: name, Scope: s.Normalizer.For(name.Supplier, name.Brand), supplierHash: ids.Supplier(name.Supplier),
	})
	return place
}

func sourceNameOf(r *feed.Row) sourceName {
	return sourceName{r.Supplier, r.Brand, currencyOf(r), r.Condition, r.Unit, r.Caveats}
}

// isOf is *name == sourceNameOf(r), with no copy.
func (name *sourceName) isOf(r *feed.Row) bool {
	isOneLine := name.Brand == r.Brand && name.Supplier == r.Supplier
	return isOneLine && name.Currency == currencyOf(r) && name.Condition == r.Condition && name.Unit == r.Unit && name.caveats == r.Caveats
}
