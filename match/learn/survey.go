package learn

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/ids"
	"github.com/partmatch/partmatch/match/internal/parallel"
	"github.com/partmatch/partmatch/match/internal/rowplace"
	"github.com/partmatch/partmatch/match/internal/rows"
	"github.com/partmatch/partmatch/match/internal/rulekind"
	"github.com/partmatch/partmatch/match/internal/rules"
	"github.com/partmatch/partmatch/normalize"
)

// A survey reads every row as if its seller had every habit, and finds where its numbers meet other
// sellers'. Each meeting notes the habits that it needs. To tell chance, each number is also moved
// along its series, and looked up again.
//
// Only a sample of each seller's rows is looked up, among all the rows of the larger sellers.

// surveyMoves starts with none. Where a brand vouches for a number, its near neighbours are the
// maker's other parts, and only the far moves tell chance.
var surveyMoves = [...]int{0, 1, 10, 100, 1000}

const (
	firstFarMove = 3
	// surveyedRows is shared out among the sellers, who each get at least sampleRows.
	surveyedRows  = 1 << 15
	usualMentions = 2 // of a row: its number and its SKU
)

// A mention is a number or a barcode of one offer.
type mention struct {
	rules.Holder // but for a barcode
	key, text    string
	isBarcode    bool
	needs        habits
	offerFacts
}

// offerFacts are what may speak for or against a meeting.
type offerFacts struct {
	seller   *seller
	product  int32
	title    string
	barcode  gtin.GTIN
	price    float64
	currency string
	// ownNumber is the number that it states, unless that only repeats its SKU.
	statesNumber, ownNumber bool
}

func (m *mention) isStated() bool { return !m.isBarcode && m.Where() == rowplace.InNumber }

// mayBeSerial is true of what a seller may just have counted up.
func (m *mention) mayBeSerial() bool {
	return m.needs.has(hasLabel) || m.needs.has(hasTail) || m.needs.has(barcodeInSKU) || !m.isBarcode && m.Where() == rowplace.InSKU
}

// A meeting is a sampled mention, perhaps moved, and another offer's.
type meeting struct {
	probe *mention
	move  int
	other mention // whose row is gone, but for the place
	// needs are those of the probe's seller, and of the other's.
	needs [2]habits
	// vouched is true if a brand, or a barcode's length, rules out a meeting by chance with a near neighbour.
	vouched bool
	// hasBrand is false if the two would link by their number alone.
	hasBrand bool
	// otherBrand is true if a row that was taken to have no brand names another in its title.
	otherBrand bool
}

type survey struct {
	*market
	rules       *rules.Rules
	byName      map[string]*seller
	rank        map[*seller]int // smallest first
	knownBrands map[string]string
	seed        maphash.Seed
	probes      map[uint64][]probe // by the hash of the moved key
	// probed counts each seller's sampled mentions by the habits that they need.
	probed map[need]int
}

type probe struct {
	*mention
	move int
}

// survey takes a table with every habit in it.
func (m *market) survey(ctx context.Context, table *normalize.Normalizer) (*survey, []meeting, error) {
	s := &survey{
		market: m, rules: &rules.Rules{Scope: rows.RememberScopes(table)}, knownBrands: m.knownBrands(), seed: maphash.MakeSeed(),
		byName: map[string]*seller{}, rank: map[*seller]int{}, probes: make(map[uint64][]probe, usualMentions*min(surveyedRows, m.catalog.Len())*len(surveyMoves)), probed: map[need]int{},
	}
	m.dropShelves()
	bySize := m.sellersBySize()
	for rank, seller := range bySize {
		s.byName[seller.name], s.rank[seller] = seller, rank
	}
	for _, seller := range bySize[:len(bySize)-1] {
		s.sample(seller, max(surveyedRows/(len(bySize)-1), sampleRows))
	}
	thinning := m.thinning(bySize[0])
	found := parallel.Stretches(m.catalog.Len(), func(from, to int) (meetings []meeting) {
		reader := s.newReader()
		var p match.Product
		for i := from; i < to && ctx.Err() == nil; i++ {
			if ids.Mix(uint64(i))%thinning != 0 {
				continue
			}
			m.loadOffers(i, &p)
			for at := range p.Offers {
				meetings = s.appendMeetings(meetings, reader.mentionsOf(int32(i), &p.Offers[at]))
			}
		}
		return meetings
	})
	return s, slices.Concat(found...), ctx.Err()
}

// thinning says one product in how many is looked at. In a very large market, a share of them shows
// a habit as well as all do, as long as the smallest seller has rows to spare.
func (m *market) thinning(smallest *seller) uint64 {
	const enoughProducts, enoughRows = 1 << 17, 1 << 8
	return uint64(max(min(m.catalog.Len()/enoughProducts, smallest.offers/enoughRows), 1))
}

func (m *market) sellersBySize() []*seller {
	return slices.SortedStableFunc(slices.Values(m.sellers), func(a, b *seller) int { return cmp.Compare(a.offers, b.offers) })
}

func (s *survey) sample(seller *seller, size int) {
	step := len(seller.products)/size + 1
	sampled := make([][]hashedProbe, (len(seller.products)+step-1)/step)
	parallel.Workers(len(sampled), func() func(int) {
		var p match.Product
		return func(i int) {
			product := seller.products[i*step]
			s.loadOffers(int(product), &p)
			own := slices.IndexFunc(p.Offers, func(o match.Offer) bool { return o.Supplier == seller.name })
			reader := s.newReader() // whose row the mentions keep
			sampled[i] = s.probesOf(reader.mentionsOf(product, &p.Offers[own]))
			reader.row.ReadAll()
		}
	})
	for _, probes := range sampled {
		for i := range probes {
			s.addProbe(&probes[i])
		}
	}
}

type hashedProbe struct {
	alone [1]probe // which is the list of most hashes
	hash  uint64
	// hasKey is false for a number that cannot be moved.
	hasKey bool
}

func (s *survey) probesOf(mentions []mention) []hashedProbe {
	probes := make([]hashedProbe, 0, len(mentions)*len(surveyMoves))
	for at := range mentions {
		for move, by := range surveyMoves {
			key := mentions[at].key
			if by != 0 {
				key = moved(key, by)
			}
			probes = append(probes, hashedProbe{[1]probe{{&mentions[at], move}}, maphash.String(s.seed, key), key != ""})
		}
	}
	return probes
}

func (s *survey) addProbe(p *hashedProbe) {
	if own := p.alone[0]; own.move == 0 {
		s.probed[need{own.seller, own.needs}]++
	}
	switch others := s.probes[p.hash]; {
	case !p.hasKey || len(others) > crowdedProbe:
	case others == nil:
		s.probes[p.hash] = p.alone[:]
	default:
		s.probes[p.hash] = append(others, p.alone[0])
	}
}

// crowdedProbe is how many sampled rows may have a number before it says nothing.
const crowdedProbe = 16

func (s *survey) appendMeetings(meetings []meeting, mentions []mention) []meeting {
	for i := range mentions {
		other := &mentions[i]
		probes := s.probes[maphash.String(s.seed, other.key)]
		if len(probes) > crowdedProbe {
			continue
		}
		for _, p := range probes {
			// A seller's own rows show a number that picks out no one offer.
			isRival := p.seller == other.seller && p.move == 0 && p.product != other.product
			if !isRival && s.rank[p.seller] >= s.rank[other.seller] {
				continue
			}
			if met, ok := s.meet(p, other); ok {
				meetings = append(meetings, met)
			}
		}
	}
	return meetings
}

func (s *survey) meet(p probe, other *mention) (meeting, bool) {
	met := meeting{probe: p.mention, move: p.move, other: *other, needs: [2]habits{p.needs, other.needs}}
	met.other.Row = nil
	met.vouched = !p.mayBeSerial() || !other.mayBeSerial()
	if p.isBarcode {
		return met, true
	}
	grounds, ok := s.rules.Meet(p.Holder, other.Holder)
	met.hasBrand = !grounds.NeedsBrandRule || grounds.BrandIn != rowplace.InNumber
	if !ok || !grounds.NeedsBrandRule {
		return met, ok
	}
	sides := [2]*mention{p.mention, other}
	for i, side := range sides {
		if side.Scope.Brand() != "" {
			continue
		}
		met.needs[i] |= habitOf(rulekind.BrandIn, grounds.BrandIn).set()
		if grounds.BrandIn == rowplace.InNumber {
			met.vouched = false
			met.otherBrand = met.otherBrand || s.titleHasOtherBrand(side, sides[1-i])
		}
	}
	return met, true
}

func (s *survey) titleHasOtherBrand(m, partner *mention) bool {
	own, others := brandInTitle(s.knownBrands, m.title), brandInTitle(s.knownBrands, partner.title)
	if partner.HasName() {
		others = partner.Brand
	}
	return own != "" && others != "" && !rules.NamesAkin(own, others)
}

// A mentionReader is for one goroutine. Its result lasts until its next call.
type mentionReader struct {
	*survey
	row      rules.Row
	holders  []rules.Holder
	mentions []mention
}

func (s *survey) newReader() *mentionReader { return &mentionReader{survey: s} }

func (r *mentionReader) mentionsOf(product int32, o *match.Offer) []mention {
	r.rules.Read(&r.row, &o.Row, r.rules.Scope(o.Supplier, o.Brand))
	facts := offerFacts{
		seller: r.byName[o.Supplier], product: product, title: o.Title, barcode: barcodeOf(o),
		price: float64(priceOf(o)), currency: o.UnitCost.Currency, statesNumber: r.row.StatesNumber(),
	}
	facts.ownNumber = facts.statesNumber && o.MPN != o.SKU
	r.mentions = r.mentions[:0]
	r.holders = r.row.AppendHolders(r.holders[:0])
	for _, h := range r.holders {
		r.mentions = append(r.mentions, mention{Holder: h, key: h.Number(), text: h.Text(), needs: needsOf(h, facts), offerFacts: facts})
	}
	if code := r.row.SKUAsBarcode(); !code.IsZero() {
		r.addBarcode(code, barcodeInSKU.set(), facts)
	} else if r.hasBarcodesInSKUs && !facts.barcode.IsZero() {
		r.addBarcode(facts.barcode, 0, facts)
	}
	return r.mentions
}

// addBarcode leaves off the check digit, so that the code can be moved as a number is.
func (r *mentionReader) addBarcode(code gtin.GTIN, needs habits, facts offerFacts) {
	const unlikeAnyNumber = "barcode "
	text := code.String()
	r.mentions = append(r.mentions, mention{key: unlikeAnyNumber + text[:len(text)-1], text: text, isBarcode: true, needs: needs, offerFacts: facts})
}

func needsOf(h rules.Holder, facts offerFacts) (needs habits) {
	switch {
	case h.Where() == rowplace.InNumber:
	case facts.statesNumber:
		needs = habitOf(rulekind.AlsoIn, h.Where()).set()
	default:
		needs = habitOf(rulekind.NumberIn, h.Where()).set()
	}
	if label := facts.seller.label; label != "" && strings.HasPrefix(h.Text(), label) {
		if rest, _ := h.Scope.CutCode(normalize.Prefix, h.Text()); rest == cutLabel(h.Text(), label) {
			needs |= hasLabel.set()
		}
	}
	if tail := facts.seller.tail; tail != "" && cutTail(h.Text(), tail) != h.Text() {
		needs |= hasTail.set()
	}
	return needs
}
