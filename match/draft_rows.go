package match

import (
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rows"
)

// putAll returns how many of the rows have a listed SKU.
func (d *draft) putAll(table *rows.Table) (listed int) {
	// Most of the time goes to waiting for memory, so every core looks up a share.
	found := parallel.Stretches(table.Len(), func(from, to int) (versions []version) {
		for i := from; i < to; i++ {
			versions = append(versions, d.live.versionOf(table.Row(uint32(i))))
		}
		return versions
	})
	for _, versions := range found {
		for _, v := range versions {
			if v.old != nil {
				listed++
			}
			if !v.isSame {
				d.put(v)
			}
		}
	}
	return listed
}

// A version is a given row beside the listed one with its SKU, if there is one.
type version struct {
	given           rows.Row
	old             *liveOffer
	isSame, isAlike bool
}

func (l *Live) versionOf(given rows.Row) version {
	v := version{given: given, old: l.find(Ref{given.Supplier, given.SKU()})}
	if v.old == nil {
		return v
	}
	if v.isSame = v.old.SaysTheSameAs(given); !v.isSame {
		var before, after feed.Row
		v.old.Unpack(&before)
		given.Unpack(&after)
		v.isAlike = Alike(before, after)
	}
	return v
}

func (d *draft) put(v version) {
	var row feed.Row
	v.given.Unpack(&row)
	packed := rows.Pack(&row, d.live.sources.Of(&row))
	if v.isAlike {
		d.amended[v.old] = packed
		return
	}
	if v.old != nil {
		d.leaving[v.old] = true
	}
	d.arriving = append(d.arriving, &liveOffer{Row: packed, keys: d.live.linker.ownKeys(&row)})
}
