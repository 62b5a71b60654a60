package cells

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Level says how to read a Stock. The levels are those of package feed.
type Level uint8

// The levels.
const (
	Unknown Level = iota
	Exact
	AtLeast
	Low
	Yes
)

// A Stock is what one cell says.
type Stock struct {
	Level Level
	Count int
	// InPieces says that the cell counts single pieces, as "30 pcs" does, whatever the size of a pack.
	InPieces bool
}

var none = Stock{Level: Exact}

// StockWords are a supplier's own words, under their [StockKey].
type StockWords map[string]Stock

// StockKey folds case and spacing.
func StockKey(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }

func (w StockWords) find(s string) (Stock, bool) {
	if len(w) == 0 {
		return Stock{}, false
	}
	stock, ok := w[StockKey(s)]
	return stock, ok
}

// monthAndYear would otherwise pass for a range or a fraction: 2027-01, 01.2027.
var monthAndYear = regexp.MustCompile(`^(20[2-9]\d[-.](0[1-9]|1[0-2])|(0?[1-9]|1[0-2])[-.]20[2-9]\d)$`)

// IsCompactDate is true of a count such as 20270115.
func IsCompactDate(count int) bool {
	const first, last = 2000_01_01, 2099_12_31
	if count < first || count > last {
		return false
	}
	_, err := time.Parse("20060102", strconv.Itoa(count))
	return err == nil
}

// Stock reads a count ("12", "12.0", "10+", ">10", "5-9") or a word. Blank and "call" are unknown.
func (m *Marks) Stock(s string, own StockWords) (Stock, error) {
	if stock, ok := own.find(s); ok || s == "" {
		return stock, nil
	}
	if n, ok := PlainCount(s); ok {
		return Stock{Level: Exact, Count: n}, nil
	}
	if n, ok := PlainCount(strings.TrimSuffix(s, "+")); ok && n > 0 {
		return Stock{Level: AtLeast, Count: n}, nil
	}
	s, m = m.writeOut(strings.TrimPrefix(s, "'")) // exports put the apostrophe before a minus
	number, around, ok := cutNumber(s)
	if !ok {
		return stockWord(s)
	}
	if monthAndYear.MatchString(number) {
		return Stock{}, ErrStock
	}
	if from, _, isRange := strings.Cut(number, "-"); isRange && around == "" && strings.Count(number, "-") == 1 {
		number, around = strings.TrimSpace(from), "+"
	}
	n, err := m.whole(number)
	if errors.Is(err, ErrAmbiguousNumber) {
		return Stock{}, err
	} else if err != nil {
		return Stock{}, ErrStock
	}
	if s[0] == '+' && around == "+" {
		around = ""
	}
	return countAmid(n, around, own)
}

// bound finds the signs and words that make a count a limit. Its groups are "over", "from" and "under".
var bound = regexp.MustCompile(`(?i)^(?:(>=|≥|\+|at least|mindestens|ab\b|от|від)|` +
	`(>|over|more than|über|mehr als|plus de|más de|mas de|oltre|più di|meer dan|ponad|powyżej|более|больше|свыше|більше|понад)|` +
	`(<=|≤|<|under|less than|up to|unter|weniger als|moins de|menos de|meno di|minder dan|poniżej|менее|меньше|менше|до))\s*`)

// countAmid reads a count with the signs and words that stand around it.
func countAmid(n int, around string, own StockWords) (Stock, error) {
	stock := Stock{Level: Exact, Count: n}
	if around == "-" || around == "−" || around == "()" {
		return none, nil
	}
	if found := bound.FindStringSubmatch(around); found != nil {
		around = around[len(found[0]):]
		switch from, over, under := found[1], found[2], found[3]; {
		case from != "" && n == 0:
			stock = Stock{}
		case from != "":
			stock.Level = AtLeast
		case over != "":
			stock = Stock{Level: AtLeast, Count: n + 1}
		case n == 0, under == "<" && n == 1:
			stock = none
		default:
			stock = Stock{Level: Low}
		}
	}
	if around == "" {
		return stock, nil
	}
	// In "120 Auf Lager", the word says whether the number is stock on hand.
	word, ok := own.find(around)
	if unit, isUnit := (Units{}).Sold(around); !ok && isUnit && len(around) > 1 && unit.Count == 1 {
		stock.InPieces = unit.Measure == ""
		return stock, nil
	}
	if !ok {
		word, _ = stockWord(around)
	}
	switch {
	case word.Level == Unknown:
		return Stock{}, ErrStock
	case word == none:
		return none, nil
	}
	return stock, nil
}

var (
	inStockWords = words(`in stock, available, high, good, plenty, online only, ja, verfügbar, lieferbar, sofort lieferbar, auf lager,
		vorrätig, en stock, disponible, disponibile, em estoque, op voorraad, skladem, jest, dostępny, na stanie, dużo, duża, średnia,
		есть, в наличии, есть в наличии, много, достаточно, є, в наявності, є в наявності`)
	lowWords = words("low, low stock, limited, limited stock, limited availability, few, wenig, faible, bajo, scarso, mało, mała, niski, мало")
	// outWords say that nothing can be shipped now, in whatever column they stand.
	outWords = words(`out of stock, temporarily out of stock, oos, sold out, unavailable, not available, not in stock, no stock, non-stock, non-stocked, not stocked,
		backorder, backordered, on backorder, preorder, presale, made to order, special order, on order, in transit, coming soon, in store only,
		nicht verfügbar, nicht lieferbar, nicht auf lager, nicht vorrätig, ausverkauft, im zulauf,
		rupture, en rupture, rupture de stock, épuisé, indisponible, non disponible, sur commande,
		agotado, sin stock, no disponible, bajo pedido, esaurito, non disponibile, in arrivo, uitverkocht, niet op voorraad, niet leverbaar,
		niedostępny, na zamówienie, нет в наличии, под заказ, ожидается, в пути, немає в наявності, під замовлення, очікується`)
	// noneWords say so only in a column of stock: elsewhere, a discontinued part may still be on the shelf.
	noneWords    = words("out, none, discontinued, reserved, brak, немає")
	unknownWords = words("call, na, unknown, tbd, null, nan")
)

func stockWord(s string) (Stock, error) {
	word := Fold(strings.TrimPrefix(strings.TrimPrefix(s, "https://schema.org/"), "http://schema.org/"))
	yes, isFlag := Flag(word)
	switch {
	case word == "x" || word == "t" || word == "f": // a cross may mean either
		return Stock{}, ErrStock
	case isFlag && yes, inStockWords[word], s == "+" || s == "++" || s == "+++":
		return Stock{Level: Yes}, nil
	case lowWords[word]:
		return Stock{Level: Low}, nil
	case isFlag, outWords[word], noneWords[word]:
		return none, nil
	case unknownWords[word], s == "-" || s == "?":
		return Stock{}, nil
	}
	return Stock{}, ErrStock
}

// SaysOutOfStock is true of a status that spells out that nothing can be shipped now.
func SaysOutOfStock(s string) bool { return outWords[Fold(s)] || weeksAway.MatchString(s) }

// weeksAway is a wait that no goods on a shelf have.
var weeksAway = regexp.MustCompile(`(?i)\d\s*(weeks?|wks|wochen?|semaines?|semanas?|settiman|weken|tygod|недел|тижн)`)

// SaysInStock is true of a status that spells out the opposite.
func SaysInStock(s string) bool { return inStockWords[Fold(s)] }
