package batch

import (
	"sync"

	"github.com/partmatch/partmatch/match/internal/rules"
)

// identities numbers those that the rules gave to rows, so that a result needs no pointer.
type identities struct {
	mu      sync.Mutex
	numbers map[rules.Identity]uint32
	list    []*rules.Identity
}

// asStated is the number for a row that has the identity that its supplier gave it.
const asStated = 0

func (all *identities) number(identity rules.Identity) uint32 {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.numbers == nil {
		all.numbers = map[rules.Identity]uint32{}
	}
	if all.numbers[identity] == asStated {
		all.list = append(all.list, new(identity))
		all.numbers[identity] = uint32(len(all.list))
	}
	return all.numbers[identity]
}

// get is for use once matching is over. It returns nil for asStated.
func (all *identities) get(number uint32) *rules.Identity {
	if number == asStated {
		return nil
	}
	return all.list[number-1]
}

func (all *identities) all() []*rules.Identity {
	if all == nil {
		return nil
	}
	return all.list
}
