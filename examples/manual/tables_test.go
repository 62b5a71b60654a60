package manual

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/gtin"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/normalize"
)

// exampleTable finds a table whose last column is Product, with the settings in the comments above it.
var exampleTable = regexp.MustCompile(`(?m)((?:^<!--.*-->\n)*)(^\| Supplier .*\| Product \|\n)\|[-:|]+\n((?:^\|.*\n)+)`)

var fieldOfColumn = map[string]feed.Field{
	"SKU": feed.FieldSKU, "Brand": feed.FieldBrand, "Number": feed.FieldMPN, "Second number": feed.Field("second_mpn"),
	"Barcode": feed.FieldGTIN, "Title": feed.FieldTitle,
	"Condition": feed.Field("condition"), "Cost": feed.FieldCost, "List": feed.Field("list"), "Pack": feed.Field("pack"), "Stock": feed.FieldStock,
}

func cellsOf(line string) []string {
	cells := strings.Split(strings.Trim(line, "|\n"), "|")
	for i := range cells {
		cells[i] = strings.Trim(cells[i], " `")
	}
	return cells
}

// rowOf reads a line of a table as a supplier's file would be read. Without a SKU, its place in the table is one.
func rowOf(t *testing.T, header, cells []string, place int) (row feed.Row) {
	record := feed.Record{Line: place}
	cfg := feed.Config{Supplier: cells[0], Columns: map[feed.Field]string{}, OnProblem: func(p feed.Problem) { t.Error(p) }}
	addCell := func(column, cell string) {
		require.Contains(t, fieldOfColumn, column)
		cfg.Columns[fieldOfColumn[column]] = column
		record.Names = append(record.Names, column)
		record.Cells = append(record.Cells, cell)
	}
	if !slices.Contains(header, "SKU") {
		addCell("SKU", fmt.Sprint(place))
	}
	var backfill gtin.GTIN
	for i, column := range header[1 : len(header)-1] {
		switch cell := cells[1+i]; {
		case column != "From its page":
			addCell(column, cell)
		case cell != "":
			backfill = gtin.MustParse(cell)
		}
	}
	add := func(to *feed.Sink) error {
		to.Add(&record)
		return nil
	}
	for read, err := range feed.FromSource(add, cfg).Rows() {
		require.NoError(t, err)
		row = read
	}
	row.Backfill.GTIN = backfill
	return row
}

func optionsOf(t *testing.T, comments string, rows []feed.Row) (opts match.Options) {
	offerOf := func(supplier string) match.Ref {
		return match.RefOf(&rows[slices.IndexFunc(rows, func(r feed.Row) bool { return r.Supplier == supplier })])
	}
	ruleFile := "kind,text,brand,supplier\n"
	for comment := range strings.Lines(comments) {
		switch words := strings.Fields(comment)[1:]; words[0] {
		case "brandless":
			opts.Brandless = true
		case "titles":
			opts.Titles = true
		case "rule":
			ruleFile += words[1] + "\n"
		case "same", "different", "out":
			opts.Decisions = append(opts.Decisions, match.Decision{A: offerOf(words[1]), B: offerOf(words[2]), Same: words[0] == "same", Out: words[0] == "out"})
		default:
			t.Fatal("unknown setting:", comment)
		}
	}
	rules, err := normalize.ReadRules(strings.NewReader(ruleFile))
	require.NoError(t, err)
	opts.Normalizer, err = normalize.New(normalize.Options{Rules: rules})
	require.NoError(t, err)
	return opts
}

// factsOf returns a row's product, and all that a table may say of the row.
func factsOf(catalog *match.Catalog, queue []match.Candidate, row feed.Row) (product int, facts []string) {
	offer, product, _ := catalog.Offer(match.RefOf(&row))
	var p match.Product
	catalog.Load(product, &p)
	at := slices.IndexFunc(p.Offers, func(o match.Offer) bool { return match.RefOf(&o.Row) == match.RefOf(&row) })
	facts = []string{p.Tier.String(), string(p.Condition), "shown as " + p.Brand, p.Offers[at].UnitCost.Amount() + " each", "margin " + p.Margins()[at].Amount()}
	best, _ := p.Best("")
	isOwn := func(ref match.Ref) bool { _, other, _ := catalog.Offer(ref); return other == product }
	for fact, holds := range map[string]bool{
		"dropped": offer.Line != row.Line,
		"best":    match.RefOf(&best.Row) == match.RefOf(&row),
		"warning": p.Offers[at].SuspectPrice,
		"queued":  slices.ContainsFunc(queue, func(c match.Candidate) bool { return isOwn(c.A) || isOwn(c.B) }),
	} {
		if holds {
			facts = append(facts, fact)
		}
	}
	return product, facts
}

func checkTable(t *testing.T, comments, header, body string) {
	var rows []feed.Row
	var claims [][]string
	for line := range strings.Lines(body) {
		cells := cellsOf(line)
		rows = append(rows, rowOf(t, cellsOf(header), cells, len(rows)+1))
		claims = append(claims, strings.Split(cells[len(cells)-1], ", "))
	}
	catalog, err := match.Run(t.Context(), optionsOf(t, comments, rows), feed.Rows(rows...))
	require.NoError(t, err)
	queue, err := catalog.Review(t.Context())
	require.NoError(t, err)
	letters := map[int]string{}
	for i, row := range rows {
		product, facts := factsOf(catalog, queue, row)
		if letters[product] == "" {
			letters[product] = string(rune('A' + len(letters)))
		}
		assert.Subset(t, append(facts, letters[product]), claims[i], "row %d of\n%s", i+1, body)
	}
}

func TestTheExampleTables(t *testing.T) {
	for _, name := range []string{"matching.md", "rules.md", "review.md"} {
		tables := exampleTable.FindAllStringSubmatch(read(t, filepath.Join(root, "docs", name)), -1)
		require.NotEmpty(t, tables, name)
		for _, table := range tables {
			checkTable(t, table[1], table[2], table[3])
		}
	}
}

func TestEachRuleOfMatchingHasAnExample(t *testing.T) {
	rules := strings.Split(read(t, root+"/docs/matching.md"), "\n\n**")[1:]
	require.NotEmpty(t, rules)
	for _, rule := range rules {
		assert.Regexp(t, exampleTable, rule+"\n")
	}
}
