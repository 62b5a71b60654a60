package cells

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Unit is what a price is for.
type Unit struct {
	// Measure is a symbol such as "m" or "kg", or Package. It is blank for pieces.
	Measure string
	// Count is how many of those there are. It is 0 only in the zero Unit, which says nothing.
	Count int
	// IsPack says that they are sold together, as a dozen or a box is. A hundred is only a way to quote a price.
	IsPack bool
}

// Package is the Measure of a box or a bag whose contents are not counted.
const Package = "pack"

// unitTable has the trade's codes, with those of ANSI X12 and UN/ECE, and the words of the languages that are read.
var unitTable = []struct {
	unit    Unit
	entries string
}{
	{Unit{Count: 1}, `e, ea, each, pc, pcs, pce, piece, pieces, unit, units, un, u, item, nos, c62, h87, st, stk, stck, stück, stueck,
		pièce, pièces, unité, unités, ud, uds, und, unid, unidad, unidades, unidade, pza, pieza, piezas, pz, pezzo, pezzi, nr, cad,
		stuk, stuks, szt, sztuka, sztuk, sztuki, ks, buc, adet, db, шт, штук, штука, ед, од, cái, 个`},
	// These hold one thing, or several that are sold as one.
	{Unit{Count: 1}, `set, kit, kt, satz, jeu, juego, jgo, kpl, komplet, компл, комплект, к-т, кт, набор, bộ, roll, rl, ro, rolle, rouleau,
		rollo, rotolo, rol, rolka, рулон, рул, can, cn, dose, bottle, bt, btl, flasche, бут, tube, tb, jar, jr, drum, pail, sheet, sh, лист`},
	{Unit{Count: 2, IsPack: true}, "pr, prs, pair, pairs, paar, paa, paire, paires, par, pares, paio, paia, coppia, para, pary, пара, пар, пары"},
	{Unit{Count: 12, IsPack: true}, "dz, doz, dzn, dozen, dutzend, dtz, dtzd, douzaine, docena, dozzina, dozijn, tuzin, дюжина"},
	{Unit{Count: 144, IsPack: true}, "gro, grs, gross"},
	{Unit{Count: 100}, "c, hu, hc, hnd, hun, cen, hundred, hundert, centaine, ciento, centinaio, honderd, сотня"},
	{Unit{Count: 1000}, "k, th, mil, thou, thousand, tausend, tsd, mille, millar, migliaio, duizend, tys, tysiąc, тыс, тысяча, тис"},
	{Unit{Measure: Package, Count: 1, IsPack: true}, `bx, box, boxes, cs, ca, case, cases, ct, ctn, carton, cartons, count, pk, pkg, pkt, pa, pck,
		pack, packs, package, packet, bg, bag, bags, bd, bdl, bundle, reel, tray, pl, pallet, pak, packung, paket, pckg, karton, krt, beutel,
		schachtel, ve, vpe, boîte, boite, bte, paquet, sachet, colis, lot, caja, cja, paquete, paq, bolsa, cx, caixa, cf, conf, confezione,
		scatola, cartone, doos, zak, verpakking, op, opak, opakowanie, paczka, bal, уп, упак, упаковка, пач, пачка, кор, коробка, ящ, ящик`},
	{Unit{Measure: "m", Count: 1}, "m, mt, mtr, mr, lm, lfm, lfdm, meter, meters, metre, metres, mètre, mètres, metro, metros, metri, metr, mb, м, метр, пм, погм, мп"},
	{Unit{Measure: "m", Count: 1000}, "km, kmt, км"},
	{Unit{Measure: "cm", Count: 1}, "cm, cmt, см"},
	{Unit{Measure: "mm", Count: 1}, "mm, mmt, мм"},
	{Unit{Measure: "ft", Count: 1}, "ft, fot, lf, foot, feet"},
	{Unit{Measure: "ft", Count: 100}, "hf, clf"},
	{Unit{Measure: "ft", Count: 1000}, "mft, mlf, kft"},
	{Unit{Measure: "yd", Count: 1}, "yd, yds, yrd, yard, yards"},
	{Unit{Measure: "in", Count: 1}, "inh, inch, inches"},
	{Unit{Measure: "m2", Count: 1}, "sqm, qm, mq, mtk, квм"},
	{Unit{Measure: "ft2", Count: 1}, "sqft, sf, ftk"},
	{Unit{Measure: "m3", Count: 1}, "cbm, mtq, кубм"},
	{Unit{Measure: "kg", Count: 1}, "kg, kgs, kgm, kilo, kilogram, kilogramm, кг"},
	{Unit{Measure: "kg", Count: 1000}, "t, tne, tonne, т, тн, тонна"},
	{Unit{Measure: "g", Count: 1}, "g, gr, grm, gram, grams, gramm, г, гр"},
	{Unit{Measure: "lb", Count: 1}, "lb, lbs, lbr, pound, pounds"},
	{Unit{Measure: "lb", Count: 100}, "cwt"},
	{Unit{Measure: "oz", Count: 1}, "oz, onz, ounce, ounces"},
	{Unit{Measure: "l", Count: 1}, "l, lt, ltr, liter, litre, liters, litres, litro, litr, л, литр"},
	{Unit{Measure: "ml", Count: 1}, "ml, mlt, мл"},
	{Unit{Measure: "gal", Count: 1}, "ga, gal, gll, gallon, gallons"},
	{Unit{Measure: "qt", Count: 1}, "qt, quart"},
}

var unitWords = func() map[string]Unit {
	byWord := map[string]Unit{}
	for _, line := range unitTable {
		for word := range words(line.entries) {
			byWord[word] = line.unit
		}
	}
	return byWord
}()

var (
	joiningWords = words("of, per, x, х, à, a, de, da, di, van, zu, mit, je, pro, par, por, al, za, po, по, за")
	unitToken    = regexp.MustCompile(`\d{1,3}(?:[., ]000)+\b|\d+(?:[.,]\d+)?|\pL+`)
	plainDigits  = strings.NewReplacer(".000", "000", ",000", "000", " ", "", ",", ".")
	powers       = strings.NewReplacer("m²", "sqm", "m2", "sqm", "м²", "sqm", "м2", "sqm", "m³", "cbm", "m3", "cbm", "м³", "cbm", "м3", "cbm")
)

// Units read units of measure.
type Units struct {
	// MIsThousand says that a capital M is the Roman numeral, as in America, and not the metre.
	MIsThousand bool
	// Own are a supplier's words, under their Fold.
	Own map[string]Unit
}

// Per reads what a price is quoted for: "100", "C", "dozen", "100 g".
func (u Units) Per(text string) (Unit, bool) {
	unit, _, ok := u.read(text)
	return unit, ok
}

// Sold reads the unit in which goods are sold: "EA", "DZ", "BX/10", "100 Stk", "m". Here, "500 ml" is one bottle.
func (u Units) Sold(text string) (Unit, bool) {
	unit, number, ok := u.read(text)
	isSmall := slices.Contains([]string{"ml", "g", "oz", "mm", "cm", "in"}, unit.Measure)
	isQuote := number == 1 || number == 100 || number == 1000
	if unit.IsMeasured() && number > 0 && (isSmall || !isQuote) {
		return Unit{Count: 1}, ok
	}
	return unit, ok
}

// IsMeasured is true of a length, an area, a weight or a volume.
func (u Unit) IsMeasured() bool { return u.Measure != "" && u.Measure != Package }

// In gives a bare count the measure of the unit in which the goods are sold: per 100, of metres, is per 100 m.
func (u Unit) In(sold Unit) Unit {
	if u.Count > 0 && u.Measure == "" && !u.IsPack && sold.IsMeasured() {
		u.Measure = sold.Measure
	}
	return u
}

// read returns the first number of the text too, or 0.
func (u Units) read(text string) (unit Unit, number int, ok bool) {
	const longest = 40
	if len(text) > longest || strings.HasPrefix(text, "-") {
		return Unit{}, 0, false
	}
	text = powers.Replace(strings.TrimSpace(narrow(text)))
	if unit, ok := u.word(text); ok {
		return unit, 0, true
	}
	var numbers []float64
	var named []Unit
	for _, token := range unitToken.FindAllString(text, -1) {
		n, isNumber := numberIn(token)
		unit, isUnit := u.word(token)
		switch isFirst := len(numbers)+len(named) == 0; {
		case isNumber:
			numbers = append(numbers, n)
		case joiningWords[Fold(token)] && (!isUnit || isFirst):
		case isUnit:
			named = append(named, unit)
		default:
			return Unit{}, 0, false
		}
	}
	if len(numbers) > 0 {
		number = int(min(numbers[0], MaxCount))
	}
	unit, ok = combine(numbers, named)
	return unit, number, ok
}

func (u Units) word(text string) (Unit, bool) {
	folded := Fold(text)
	if unit, ok := u.Own[folded]; ok {
		return unit, true
	}
	if text == "M" && u.MIsThousand {
		return Unit{Count: 1000}, true
	}
	unit, ok := unitWords[strings.Replace(folded, "m2", "sqm", 1)]
	return unit, ok
}

func numberIn(token string) (float64, bool) {
	if !HasDigit(token) {
		return 0, false
	}
	n, err := strconv.ParseFloat(plainDigits.Replace(token), 64)
	return n, err == nil
}

// combine works out "box of 10", "2 dozen", "100 m" and "6 x 1 l".
func combine(numbers []float64, named []Unit) (unit Unit, ok bool) {
	const most = 1_000_000
	if len(numbers)+len(named) == 0 {
		return Unit{}, false
	}
	if at := slices.IndexFunc(named, Unit.IsMeasured); at >= 0 {
		isAlone := len(named) == 1 && (len(numbers) == 0 || len(numbers) == 1 && numbers[0] == float64(int(numbers[0])))
		if isAlone {
			unit.Measure = named[at].Measure
		} else { // the last number says how much each piece holds
			numbers, named = numbers[:max(len(numbers)-1, 0)], nil
			unit.IsPack = len(numbers) > 0
		}
	}
	count := 1.0
	for _, n := range numbers {
		count *= n
	}
	for _, each := range named {
		count *= float64(each.Count)
		unit.IsPack = unit.IsPack || each.IsPack
	}
	if count < 1 || count > most || count != float64(int(count)) {
		return Unit{}, false
	}
	unit.Count = int(count)
	if unit.Count == 1 && unit.IsPack && len(numbers) == 0 {
		unit.Measure = Package
	}
	return unit, true
}
