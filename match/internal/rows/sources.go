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
	last   uint32
}

func (s *Sources) placeOf(r *feed.Row) uint32 {
	name := sourceNameOf(r)
	if len(s.list) > 0 && s.list[s.last].sourceName == name { // as in a feed that is in brand order
		return s.last
	}
	place, known := s.places[name]
	if !known {
		place = s.add(name)
	}
	s.last = place
	return place
}

func (s *Sources) add(name sourceName) uint32 {
	if s.places == nil {
		s.places = map[sourceName]uint32{}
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
