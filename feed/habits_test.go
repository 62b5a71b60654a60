package feed_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A part is the truth about one offer. Its prices are in cents for one piece, and its stock is in pieces.
type part struct {
	sku, brand, mpn, title string
	cents                  [3]int // from 1, 10 and 100
	size                   int    // of the unit that it is sold or quoted in
	onHand                 [2]int // in packs, at two warehouses
	reserved, incoming     int    // in packs
	isBlocked              bool
}

// A language has a seller's headers and words. Those of units are for 1, 2, 10, 12 and 100 pieces.
type language struct {
	headers map[string]string
	units   [5]string
}

func speak(headers, units string) (l language) {
	l.headers = map[string]string{}
	keys := strings.Fields("sku brand mpn title cost list currency stock unit per pack pieces break warehouse north south total " +
		"reserved incoming availability in out blocked yes no value weight heading sum")
	for i, header := range strings.Split(headers, "|") {
		l.headers[keys[i]] = strings.TrimSpace(header)
	}
	copy(l.units[:], strings.Split(units, "|"))
	return l
}

var languages = []language{
	speak(`Item No|Brand|Mfr Part Number|Description|Your Cost|MSRP|Currency|On Hand|UOM|Price Per|Pack Qty|Units In Stock|Break Qty|Warehouse|
		Qty North|Qty South|Total Qty|Allocated|On Order|Availability|In stock|Out of stock|Sold Out|Yes|No|Stock Value|Weight|Brake parts|Total`,
		"EA|PR|BX/10|DZ|C"),
	speak(`Artikelnummer|Hersteller|Herstellernummer|Bezeichnung|EK-Preis|UVP|Währung|Bestand|Einheit|Preiseinheit|Packung|Bestand Stück|
		Staffelmenge|Lager|Bestand Nord|Bestand Süd|Gesamtbestand|Reserviert|Zulauf|Verfügbarkeit|lieferbar|nicht lieferbar|Ausverkauft|ja|nein|
		Lagerwert|Gewicht|Bremsenteile|Summe`, "Stk|Paar|Karton à 10|Dutzend|100 Stk"),
	speak(`Code article|Marque|Réf. fabricant|Désignation|Prix d'achat HT|Prix public|Devise|Stock|Unité|Unité de prix|Lot|Stock unités|
		Palier quantité|Entrepôt|Stock Nord|Stock Sud|Stock total|Réservé|En commande|Disponibilité|en stock|épuisé|Rupture|oui|non|
		Valeur stock|Poids|Pièces de frein|Total`, "pièce|paire|boîte de 10|douzaine|centaine"),
	speak(`Código|Marca|Ref. fabricante|Descripción|Precio neto|PVP|Moneda|Existencias|Unidad|Precio por|Paquete|Existencias unidades|
		Cantidad desde|Almacén|Stock Norte|Stock Sur|Stock total|Reservado|En camino|Disponibilidad|disponible|agotado|Agotado|sí|no|
		Valor stock|Peso|Piezas de freno|Total`, "ud|par|caja de 10|docena|ciento"),
	speak(`Codice articolo|Marchio|Codice produttore|Descrizione|Prezzo|Listino|Valuta|Giacenza|UM|Prezzo per|Confezione|Giacenza pezzi|
		Quantità da|Magazzino|Giacenza Nord|Giacenza Sud|Giacenza totale|Impegnato|In arrivo|Disponibilità|disponibile|esaurito|Esaurito|sì|no|
		Valore giacenza|Peso|Ricambi freni|Totale`, "pz|paio|confezione da 10|dozzina|100 pz"),
	speak(`Artikelcode|Merk|Fabrikantnummer|Omschrijving|Inkoopprijs|Adviesprijs|Valuta|Voorraad|Eenheid|Prijseenheid|Verpakking|Voorraad stuks|
		Aantal vanaf|Magazijn|Voorraad Noord|Voorraad Zuid|Voorraad totaal|Gereserveerd|Verwacht|Beschikbaarheid|op voorraad|uitverkocht|
		Uitverkocht|ja|nee|Voorraadwaarde|Gewicht|Remdelen|Totaal`, "stuk|paar|doos van 10|dozijn|100 stuks"),
	speak(`Kod towaru|Producent|Kod producenta|Nazwa|Cena netto|Cena detaliczna|Waluta|Stan|J.m.|Cena za|Opakowanie|Stan szt.|
		Ilość od|Magazyn|Stan magazyn 1|Stan magazyn 2|Stan razem|Zarezerwowane|W drodze|Dostępność|dostępny|niedostępny|Niedostępny|tak|nie|
		Wartość zapasu|Waga|Części hamulcowe|Razem`, "szt.|para|opak. 10 szt.|tuzin|100 szt."),
	speak(`Код товара|Производитель|Артикул|Наименование|Цена опт|РРЦ|Валюта|Остаток|Ед. изм.|Цена за|Упаковка|Остаток, шт|
		Количество от|Склад|Остаток Москва|Остаток Казань|Остаток всего|Резерв|В пути|Наличие|в наличии|нет в наличии|Нет в наличии|да|нет|
		Сумма остатка|Вес|Тормозные детали|Итого`, "шт|пара|уп. 10 шт|дюжина|100 шт"),
	speak(`Код товару|Виробник|Артикул|Найменування|Ціна гуртова|Роздрібна ціна|Валюта|Залишок|Од. вим.|Ціна за|Упаковка|Залишок, шт|
		Кількість від|Склад|Залишок Київ|Залишок Львів|Залишок всього|Резерв|В дорозі|Наявність|в наявності|немає в наявності|Немає в наявності|
		так|ні|Вартість залишку|Вага|Гальмівні деталі|Разом`, "шт|пара|уп. 10 шт|дюжина|100 шт"),
}

var (
	sizes       = []int{1, 2, 10, 12, 100}
	breakStarts = []int{1, 10, 100}
)

// Habits are one way to write a catalog.
type habits struct {
	language
	delimiter            rune
	decimalMark          string
	currencyIn           string // "", "header", "cell" or "column"
	unitsBy              string // "", "unit", "per", "pack", or "pieces" for a pack whose stock is in pieces
	breaksIn, placesIn   string // "", "columns" or "rows"
	extras               []string
	hasHeadings, hasOdds bool
	random               *rand.Rand
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func newHabits(r *rand.Rand) habits {
	h := habits{
		language: oneOf(r, languages...), delimiter: oneOf(r, ',', ';', '\t', '|'), decimalMark: oneOf(r, ".", ","),
		currencyIn: oneOf(r, "", "header", "cell", "column"), unitsBy: oneOf(r, "", "unit", "unit", "per", "pack", "pieces"),
		breaksIn: oneOf(r, "", "", "columns", "rows"), placesIn: oneOf(r, "", "", "columns", "rows"),
		hasHeadings: r.IntN(2) == 0, hasOdds: r.IntN(2) == 0, random: r,
	}
	if h.breaksIn == "rows" && h.placesIn == "rows" || h.unitsBy == "pieces" {
		h.placesIn = ""
	}
	for _, extra := range []string{"list", "reserved", "incoming", "availability", "blocked", "value", "weight", "total"} {
		isApt := extra != "total" || h.placesIn == "columns"
		isClear := extra != "reserved" || h.unitsBy != "pieces" // or nothing would say what it counts
		if r.IntN(3) == 0 && isApt && isClear {
			h.extras = append(h.extras, extra)
		}
	}
	return h
}

func (h habits) has(extra string) bool { return slices.Contains(h.extras, extra) }

func (h habits) newPart(i int) part {
	r := h.random
	p := part{sku: fmt.Sprintf("A%d", 1000+7*i), brand: oneOf(r, "Acme", "Nordvik", "Voltaro"), mpn: fmt.Sprintf("K%d-%d", r.IntN(900), i), size: 1}
	p.title = oneOf(r, "Brake pad set", `Hose 5/8" ID`, "Filter, oil", "Wheel bearing") + " " + p.mpn
	p.cents[0] = 50 + r.IntN(200_000)
	p.cents[1] = p.cents[0] - 1 - r.IntN(20)
	p.cents[2] = p.cents[1] - oneOf(r, 0, 5)
	p.onHand, p.incoming = [2]int{oneOf(r, 0, r.IntN(300)), oneOf(r, 0, r.IntN(40))}, r.IntN(500)
	if h.unitsBy != "" {
		p.size = oneOf(r, sizes...)
	}
	if h.has("reserved") {
		p.reserved = r.IntN(p.onHand[0] + 1)
	}
	p.isBlocked = (h.has("availability") || h.has("blocked")) && r.IntN(6) == 0
	return p
}

// packSize is 1 where the size is only what a price is quoted for.
func (h habits) packSize(p part) int {
	if h.unitsBy == "per" || h.unitsBy == "unit" && p.size == 100 {
		return 1
	}
	return p.size
}

// shippable is the truth, in pieces.
func (h habits) shippable(p part) int {
	if p.isBlocked {
		return 0
	}
	return (p.onHand[0] + p.onHand[1] - p.reserved) * h.packSize(p)
}

func (h habits) money(cents int) string {
	text := fmt.Sprintf("%d%s%02d", cents/100, h.decimalMark, cents%100)
	if h.currencyIn == "cell" {
		text += " €"
	}
	return text
}

// columns returns the keys of the cells, in a random order.
func (h habits) columns() []string {
	keys := append([]string{"sku", "brand", "mpn", "title", "cost"}, h.extras...)
	keys = append(keys, map[string][]string{"unit": {"unit"}, "per": {"per"}, "pack": {"pack"}, "pieces": {"pack"}}[h.unitsBy]...)
	keys = append(keys, map[string][]string{"columns": {"10+", "100+"}, "rows": {"break"}}[h.breaksIn]...)
	if h.currencyIn == "column" {
		keys = append(keys, "currency")
	}
	switch {
	case h.unitsBy == "pieces":
		keys = append(keys, "pieces")
	case h.placesIn == "":
		keys = append(keys, "stock")
	case h.placesIn == "rows":
		keys = append(keys, "stock", "warehouse")
	}
	h.random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	if h.placesIn == "columns" {
		keys = slices.Insert(keys, h.random.IntN(len(keys)), "north", "south")
	}
	return keys
}

func (h habits) header(key string) string {
	header := h.headers[key]
	if strings.HasSuffix(key, "+") {
		header = h.headers["cost"] + " " + key
	}
	if h.currencyIn == "header" && (key == "cost" || key == "list" || strings.HasSuffix(key, "+")) {
		header += " (EUR)"
	}
	return header
}

// rows returns the cells of each of a part's rows, by key.
func (h habits) rows(p part) (rows []map[string]string) {
	word := func(when bool, then, otherwise string) string {
		if when {
			return h.headers[then]
		}
		return h.headers[otherwise]
	}
	total := p.onHand[0] + p.onHand[1]
	add := func(changes ...string) {
		row := map[string]string{
			"sku": p.sku, "brand": p.brand, "mpn": p.mpn, "title": p.title, "currency": "EUR",
			"cost": h.money(p.cents[0] * p.size), "10+": h.money(p.cents[1] * p.size), "100+": h.money(p.cents[2] * p.size),
			"list": h.money(2 * p.cents[0] * p.size), "value": h.money(total * p.cents[0]), "weight": "1" + h.decimalMark + "25",
			"unit": h.units[slices.Index(sizes, p.size)], "per": strconv.Itoa(p.size), "pack": strconv.Itoa(p.size),
			"stock": strconv.Itoa(total), "total": strconv.Itoa(total), "pieces": strconv.Itoa(total * p.size),
			"north": strconv.Itoa(p.onHand[0]), "south": strconv.Itoa(p.onHand[1]),
			"reserved": strconv.Itoa(p.reserved), "incoming": strconv.Itoa(p.incoming),
			"availability": word(p.isBlocked, "out", "in"), "blocked": word(p.isBlocked, "yes", "no"),
		}
		for pair := range slices.Chunk(changes, 2) {
			row[pair[0]] = pair[1]
		}
		rows = append(rows, row)
	}
	switch {
	case h.breaksIn == "rows":
		for _, i := range h.random.Perm(len(breakStarts)) {
			add("break", strconv.Itoa(breakStarts[i]), "cost", h.money(p.cents[i]*p.size))
		}
	case h.placesIn == "rows":
		add("warehouse", "Graz", "stock", strconv.Itoa(p.onHand[0]))
		add("warehouse", "Linz", "stock", strconv.Itoa(p.onHand[1]), "reserved", "0")
		add("warehouse", h.headers["incoming"], "stock", strconv.Itoa(p.incoming), "reserved", "0")
	default:
		add()
	}
	return rows
}

// write returns the file, and the SKUs that have an odd cell.
func (h habits) write(parts []part) (file string, isOdd map[string]bool) {
	keys, isOdd := h.columns(), map[string]bool{}
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = h.delimiter
	line := func(cell func(key string) string) {
		var cells []string
		for _, key := range keys {
			cells = append(cells, cell(key))
		}
		_ = w.Write(cells)
	}
	label := func(text string) {
		line(func(key string) string { return map[bool]string{true: text}[key == keys[0]] })
	}
	if h.hasHeadings {
		label("Northgate 2026")
	}
	line(h.header)
	for i, p := range parts {
		if h.hasHeadings && i%9 == 0 {
			label(h.headers["heading"])
		}
		for _, row := range h.rows(p) {
			if h.hasOdds && i%8 == 7 {
				row[oneOf(h.random, "cost", "stock", "north", "reserved", "unit", "per", "pieces", "total")] = oneOf(h.random, "#REF!", "??", "s. Text")
				isOdd[p.sku] = true
			}
			line(func(key string) string { return row[key] })
		}
	}
	if h.hasHeadings {
		label(h.headers["sum"])
	}
	w.Flush()
	return out.String(), isOdd
}
