package columns

import "slices"

// Points say how well a header's words fit a field.
const (
	weak    = 30 // the least that counts
	fair    = 45
	likely  = 60
	good    = 75
	certain = 90
	// unknownWord is what each word that the vocabulary lacks takes off.
	unknownWord = 12
)

const (
	money      = price | cost | list | net | gross | sale | floor | core | discount | selling
	counts     = quantity | stock | available
	terms      = pack | carton | multiple | minimum | order | basis | priceBreak
	identifier = code | sku | article | reference | mpn | barcode
	// notNow is stock that cannot be shipped today.
	notNow = incoming | committed | soldOut | offSale
	// aside rules out every field that has a wording.
	aside = other | old | measure | notNow
)

// A wording is the rule for one field.
type wording struct {
	field Field
	// never are the meanings that rule the field out.
	never  meaning
	points func(h header) int
}

// wordings are in the order in which fields pick among columns that fit them equally.
var wordings = []wording{
	{GTIN, money | pack | carton, when(barcode, certain)},
	{Currency, 0, when(currency, certain+1)},
	{Per, 0, perPoints},
	{Core, code | counts | tax | total, when(core, certain)},
	{Cost, list | core | floor | discount | percent | identifier | counts | tax | total | minimum | name, costPoints},
	{List, core | floor | discount | percent | identifier | counts | tax | total | minimum | name, listPoints},
	{MinOrder, money | stock | available, when(minimum, good)},
	{Multiple, money, when(multiple, good)},
	{Pack, money | stock | available | carton | identifier | name | description, when(pack, good)},
	{Stock, money | terms&^(pack|carton) | identifier | from | until | valid | name | description | url | per, stockPoints},
	{MPN, money | barcode | counts | terms | name | description | url | own, mpnPoints},
	{SKU, money | barcode | quantity | available | pack | carton | maker | brand | warehouse | name | description | url | tax | mpn, skuPoints},
	{Brand, money | barcode | counts | part | item | article | reference | sku | mpn | url | description, brandPoints},
	{Title, money | identifier&^article | counts | terms | maker | brand | vendor | warehouse | url | condition, titlePoints},
	{Condition, money, when(condition, good)},
	{URL, maker | brand, when(url, good)},
}

func when(m meaning, points int) func(header) int {
	return func(h header) int {
		if h.has(m) {
			return points
		}
		return 0
	}
}

func (w wording) weigh(h header) int {
	if h.has(w.never | aside) {
		return 0
	}
	points := w.points(h)
	if h.isProperty() {
		points = min(points, weak+10)
	}
	unknown := len(h.unknown)
	// A price's header may be a whole sentence, which starts by saying what it is.
	if (w.field == Cost || w.field == List) && unknown > 1 && !slices.Contains(h.unknown, h.words[0]) && h.has(price) {
		unknown = 2
	}
	return points - unknownWord*unknown
}

// isProperty is true of an entry in a shop's free list of properties, which is a last resort for any field.
func (h header) isProperty() bool { return len(h.words) > 1 && h.words[0] == "param" }

func (h header) points(field Field) int {
	for _, w := range wordings {
		if w.field == field {
			return w.weigh(h)
		}
	}
	return 0
}

func (h header) likeliest() (field Field, points int) {
	for _, w := range wordings {
		if p := w.weigh(h); p > points {
			field, points = w.field, p
		}
	}
	return field, points
}

func perPoints(h header) int {
	if h.has(basis) || h.meaning&^filler == per && len(h.unknown) == 0 {
		return certain
	}
	return 0
}

func costPoints(h header) (points int) {
	switch {
	case h.has(sale):
		points = fair
	case h.has(cost):
		points = certain
	case h.has(selling): // the seller's price is our cost, unless the seller gives another
		points = likely - 5
	case h.has(net), h.has(price) && h.has(vendor):
		points = good
	case h.has(price | gross):
		points = likely
	default:
		return 0
	}
	return points + taxPoints(h)
}

// listPoints lets a plain price be the list price, which it is once another column is the cost.
func listPoints(h header) int {
	switch {
	case h.has(list):
		return certain + taxPoints(h)
	case h.has(selling) && !h.has(cost|sale):
		return fair + 1
	case h.has(price) && !h.has(cost|net|gross|sale|each|pack|carton|vendor) && len(h.numbers) == 0:
		return fair
	}
	return 0
}

// taxPoints prefers a price without tax, and one that is not for a whole case.
func taxPoints(h header) (points int) {
	const forNet, againstGross, againstCase = 3, 20, 15
	if h.has(net) {
		points += forNet
	}
	if h.has(gross) {
		points -= againstGross
	}
	if h.has(carton) {
		points -= againstCase
	}
	return points
}

func stockPoints(h header) (points int) {
	switch {
	case h.has(pack|carton) && !h.has(stock|available): // the size of a pack
		return 0
	case h.has(available) && h.has(quantity|stock):
		points = certain
	case h.has(stock) && h.has(quantity|total):
		points = good + 5
	case h.has(quantity):
		points = good
	case h.has(stock):
		points = good - 2
	case h.has(available):
		points = good - 4
	case h.has(warehouse) && !isEnglish(h): // "Lager" is the stock, but "Warehouse" is which one
		points = fair
	default:
		return 0
	}
	// Of several, the one for all warehouses.
	if h.has(total) {
		points += 4
	}
	if h.has(place) || len(h.numbers) > 0 {
		points -= unknownWord
	}
	return points
}

func isEnglish(h header) bool {
	return len(h.words) == 1 && standard().american.lookup(h.words[0]) != 0
}

func mpnPoints(h header) int {
	switch {
	case h.has(mpn):
		return certain + 5
	case h.has(maker|brand) && h.has(sku|article|reference|part|item|model):
		return certain
	case h.has(maker) && h.has(code):
		return good + 5
	case h.has(vendor) && h.has(part|item|article|reference|sku):
		return 0
	case h.has(part) && (h.has(code) || h.meaning == part):
		return good
	case h.has(article):
		return likely + 5
	case h.has(vendor) && h.has(code): // a shop's vendor is the maker
		return fair + 5
	case h.has(model) && h.has(code):
		return fair + 3
	}
	return 0
}

// isSharedWord is true of a header, such as "Product Code", that sellers use for either kind of number.
func (h header) isSharedWord() bool { return h.has(reference) && !h.has(own|vendor|sku) }

func skuPoints(h header) int {
	switch {
	case h.has(sku):
		return certain + 5
	case h.has(own) && h.has(identifier|part):
		return certain
	case h.has(vendor) && h.has(part|item|article|reference) && !h.has(stock):
		return good + 10
	case h.has(item|stock) && h.has(code|reference):
		return good
	case h.has(reference):
		return good - 2
	case h.has(stock | minimum | order | model):
		return 0
	case h.has(part | article): // beside a column that is plainly the maker's number
		return fair
	case h.has(code) && !h.has(vendor):
		return likely - 5
	case h.has(code), h.meaning&^filler == item:
		return fair
	}
	return 0
}

func brandPoints(h header) int {
	switch {
	case h.has(brand) && !h.has(code):
		return certain
	case h.has(maker) && !h.has(code|model):
		return good + 5
	case h.has(brand):
		return fair + 5
	case h.has(vendor) && !h.has(code):
		return fair
	}
	return 0
}

func titlePoints(h header) (points int) {
	switch {
	case h.has(name) && (h.has(item|part) || h.words[0] == "title"):
		points = certain
	case h.has(description) && !h.has(long):
		points = good
	case h.has(name):
		points = good - 2
	case h.has(description), h.meaning&^filler == item:
		points = fair
	}
	if points > 0 && h.has(short) {
		points += 3
	}
	return points
}
