package match_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"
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

// randomRows draws from so few numbers and barcodes that every rule comes into play. wild adds
// codes, more barcodes, repeated and former SKUs, and numbers in other places.
func randomRows(r *rand.Rand, wild bool) []feed.Row {
	pick := func(s ...string) string { return s[r.IntN(len(s))] }
	// Each of these is left out of some draws, since together they would leave few rows joined.
	long, titled, elsewhere := pick("20", "20", "20000", "20000000"), r.IntN(2) == 0, wild && r.IntN(2) == 0
	var lines []string
	for i := range 2 + r.IntN(22) {
		part := r.IntN(3)
		brand := pick("Acme", "Acme", "ACME Inc", "Acme", "Nordic", "", pick("", "Acme Tools"))
		number := pick("", "", "", "0", "WK", "wk-0", pick("", "BRK")) + fmt.Sprint(51+part) + pick("", "", "-", " ", "/", "+") + pick(long, long, long, "20000") +
			pick("", "", "", "", "X", "R", "-REMAN", "X", "L")
		if wild {
			number = pick("", "", "", "", "AC-", "SH", "ZZ", "Acme ") + number + pick("", "", "", "", "", "-5Pack", "-MOS")
		}
		more := fmt.Sprint("|cost=", pick("2", "3", "2", "3", pick("1", "5", "9", "30"))) + pick("", "", "", "", "", "", "", "", "|min=100", "|currency=EUR")
		if r.IntN(2) == 0 && (!elsewhere || r.IntN(3) == 0) {
			more += fmt.Sprintf("|%s=%d", pick("gtin", "gtin", "gtin", "backfill", "repaired"), 2*part+r.IntN(3))
		}
		title := ""
		if titled || elsewhere {
			title = pick("", "", "", "", "", "", "Compatible ", "Used ", "Genuine ", "Refill ") + pick("Oil filter", "Oil filter", "Oil filter", "Brake disc") +
				pick("", "", "", "", "", " red", " black", " kit", " (pack of 3)")
		}
		if elsewhere {
			plain := fmt.Sprint(51+part, long, pick("", "", "", "X"))
			number = pick(number, plain, "", "", fmt.Sprint("OWN", 100+i))
			brand = pick(brand, brand, "")
			switch r.IntN(7) {
			case 0:
				more += "|second=" + plain
			case 1:
				more += "|sku=" + pick("", "", "BU", "AC-") + plain
			case 2:
				title += pick("", " by Acme", " by Acme", " by Nordic") + pick(" ", " ", " for ", " 7799X ") + plain
			case 3:
				more += fmt.Sprint("|sku=", code(2*part))
			case 4:
				brand, number = "", plain
				more += fmt.Sprint("|sku=BU", i)
			case 5:
				brand, number = "", plain
				title += " by Acme"
			}
		}
		more += "|title=" + title + pick("", "", "", "", "", "", "", "|is=new", "|is=reman", "|title=Reman pump")
		if wild {
			more += pick("", "", "", "", "", "", "", "", "", fmt.Sprint("|former=", pick("A", "B"), r.IntN(9)))
			more += pick("", "", "", "", "", fmt.Sprint("|gtin=", r.IntN(8)), "|gtin=10036000291459", "|gtin=123456789012", "|sku=twice", "|is=used")
		}
		lines = append(lines, fmt.Sprintf("%s%d|%s|%s%s", pick("A", "B", "C", "D", "E", "F"), i, brand, number, more))
	}
	return rows(lines...)
}

func randomRules(r *rand.Rand) *normalize.Normalizer {
	some := func(rules ...string) []string {
		return slices.DeleteFunc(rules, func(string) bool { return r.IntN(2) == 0 })
	}
	rules := some("prefix,AC,Acme,A", "prefix,AC,Acme,B", "prefix,SH,Acme,C", "prefix,SH,Nordic,C", "prefix,ZZ,,D",
		"prefix,ZZ,Nordic,", "alias,Nordic,Acme,E", "keep,X,Nordic,", "keep,WK,Acme,", "suffix,MOS,Acme,F", "suffix,MOS,,D",
		"sku_code,BU,Acme,A", "sku_code,BU,Acme,D", "sku_code,BU,Acme,E", "sku_code,BU,Nordic,E",
		"barcode,sku,,B", "barcode,sku,,C", "prices,1,,A", "prices,10,,F")
	if r.IntN(4) > 0 { // which leaves some tables with no rule that looks across brands
		for _, supplier := range []string{"A", "B", "C", "D", "E", "F"} {
			for _, habit := range some(some("number,sku,", "number,second_mpn,", "number,title,", "also,sku,", "also,second_mpn,", "also,title,",
				"brand,title,", "brand,number,", "brand,number,Acme")...) {
				rules = append(rules, habit+","+supplier)
			}
		}
	}
	return withRules(strings.Join(rules, "\n"))
}

func randomOptions(r *rand.Rand, all []feed.Row) match.Options {
	opts := match.Options{Brandless: r.IntN(2) == 0, Titles: r.IntN(2) == 0, Normalizer: randomRules(r)}
	for range r.IntN(2) * r.IntN(5) {
		a, b := all[r.IntN(len(all))], all[r.IntN(len(all))]
		d := match.Decision{A: match.RefOf(&a), B: match.RefOf(&b), Same: r.IntN(2) == 0}
		// The order of decisions matters only on one pair.
		if !slices.ContainsFunc(opts.Decisions, func(other match.Decision) bool { return other.PairID() == d.PairID() }) {
			opts.Decisions = append(opts.Decisions, d)
		}
	}
	return opts
}

func listing(all []feed.Row) (text string) {
	for _, r := range all {
		text += fmt.Sprintf("%s %s|%s|%s|%s|%s|%v %d|%v %s\n", r.Supplier, r.SKU, r.Brand, r.MPN, r.SecondMPN, r.Title, r.Cost, r.MinOrder,
			barcodesOf(match.Offer{Row: r}), r.Condition)
	}
	return text
}

func checkAgainstPlain(t *testing.T, opts match.Options, all []feed.Row) {
	t.Helper()
	c, plain := run(t, opts, all), plainMatch(opts, all)
	for _, row := range plain {
		var p match.Product
		_, i, _ := c.Offer(refOf(row.Row))
		c.Load(i, &p)
		var want []string
		for _, other := range plain.productOf(row) {
			want = append(want, other.SKU)
		}
		require.ElementsMatch(t, want, skus(p), "%s in\n%s", row.SKU, listing(all))
		isContradicted := plain.productOf(row).has(func(other *plainRow) bool { return contradict(row, other) })
		require.False(t, isContradicted && len(opts.Decisions) == 0, "%s in\n%s", row.SKU, listing(all))
		require.Equal(t, plain.productOf(row).tier(), p.Tier, "%s in\n%s", row.SKU, listing(all))
		require.Equal(t, row.condition, p.Condition, "%s in\n%s", row.SKU, listing(all))
	}
}

func everything(t *testing.T, c *match.Catalog) string {
	t.Helper()
	var b strings.Builder
	for p := range c.Products() {
		fmt.Fprintln(&b, p.ID, p.Tier, p.Condition, p.Brand, p.MPN)
		for _, o := range p.Offers {
			fmt.Fprintln(&b, o.Supplier, o.SKU, o.MPN, o.Cost, o.Link, o.Reason)
		}
	}
	fmt.Fprintln(&b, must(c.Review(t.Context())), c.Stats())
	return b.String()
}

func checkOrder(t *testing.T, r *rand.Rand, opts match.Options, all []feed.Row) {
	t.Helper()
	want := everything(t, run(t, opts, all))
	all, opts.Decisions = slices.Clone(all), slices.Clone(opts.Decisions)
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	slices.Reverse(opts.Decisions)
	var feeds []iter.Seq2[feed.Row, error]
	for part := range slices.Chunk(all, 1+len(all)/3) {
		feeds = append(feeds, feed.Rows(part...))
	}
	require.Equal(t, want, everything(t, must(match.Run(t.Context(), opts, feeds...))))
}

func barcodesOf(o match.Offer) []gtin.GTIN {
	return slices.DeleteFunc(slices.Concat(o.GTINs, o.Repaired, []gtin.GTIN{o.Backfill.GTIN}), func(g gtin.GTIN) bool { return !g.Identifies() })
}

func checkConflicts(t *testing.T, opts match.Options, all []feed.Row) {
	t.Helper()
	c := run(t, opts, all)
	for _, d := range opts.Decisions {
		_, a, _ := c.Offer(d.A)
		_, b, _ := c.Offer(d.B)
		unobeyed := slices.ContainsFunc(c.DecisionProblems(), func(p match.DecisionProblem) bool { return p.Decision == d })
		require.True(t, unobeyed || d.Same == (a == b), "%+v in %+v", d, all)
	}
	// A code that one supplier has twice may be discredited.
	uses := map[string]int{}
	for p := range c.Products() {
		for _, o := range p.Offers {
			inSKU, _ := gtin.Parse(o.SKU)
			for _, g := range append(barcodesOf(o), inSKU) {
				uses[o.Supplier+g.String()]++
				uses[g.String()] = max(uses[g.String()], uses[o.Supplier+g.String()])
			}
		}
	}
	for p := range c.Products() {
		for _, a := range p.Offers {
			require.Contains(t, []feed.Condition{"", p.Condition}, a.Condition)
			require.GreaterOrEqual(t, a.Link, p.Tier)
			require.True(t, a.Link < match.Exact || a.GTINs != nil)
			for _, b := range p.Offers {
				x, y := barcodesOf(a), barcodesOf(b)
				if len(x) == 0 || len(y) == 0 || len(opts.Decisions) > 0 || slices.ContainsFunc(slices.Concat(x, y), func(g gtin.GTIN) bool { return uses[g.String()] > 1 }) {
					continue
				}
				require.True(t, slices.ContainsFunc(p.Offers, func(o match.Offer) bool {
					carries := func(g gtin.GTIN) bool { return slices.Contains(barcodesOf(o), g) }
					return slices.ContainsFunc(x, carries) && slices.ContainsFunc(y, carries)
				}), "no row carries a code of both %s and %s in %+v", a.SKU, b.SKU, all)
			}
		}
	}
}

func randomCase(seed uint64) (*rand.Rand, match.Options, []feed.Row) {
	r := rand.New(rand.NewPCG(seed, 1))
	all := randomRows(r, r.IntN(4) > 0)
	return r, randomOptions(r, all), all
}

const propertySeeds = 600

func checkProperties(t *testing.T, seed uint64) {
	t.Helper()
	r, opts, all := randomCase(seed)
	checkAgainstPlain(t, opts, all)
	checkOrder(t, r, opts, all)
	checkConflicts(t, opts, all)
}

func TestProperties(t *testing.T) {
	for seed := range uint64(propertySeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { checkProperties(t, seed) })
	}
}

// The twin proves nothing of a rule that the random rows never reach.
func TestRandomRowsReachEveryReason(t *testing.T) {
	seen := map[match.Reason]bool{}
	for seed := range uint64(propertySeeds) {
		_, opts, all := randomCase(seed)
		c := run(t, opts, all)
		for p := range c.Products() {
			for _, o := range p.Offers {
				seen[o.Reason] = true
			}
		}
		for _, pair := range must(c.Review(t.Context())) {
			seen[pair.Reason] = true
		}
	}
	for _, reason := range []match.Reason{
		match.Reason("same brand and number; one is from a SKU"), match.Reason("same brand and number; one is from a second number column"), match.Reason("same brand and number; one is from a title"), match.Reason("same brand and number once the seller's code after it is taken off"), match.Reason("same brand and number but for a prefix"),
		match.Reason("same number; one's brand is from a code in its SKU"), match.Reason("same number; one's brand is from its title"), match.Reason("same long number under two forms of a brand's name"), match.Reason("same barcode; one is a SKU"), match.Reason("conflict: a barcode or number is shared, but the rest shows two things"),
	} {
		assert.True(t, seen[reason], reason)
	}
}

func FuzzMatch(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(checkProperties)
}

// FuzzMatchText puts any text in the rows, where FuzzMatch varies how they relate.
func FuzzMatchText(f *testing.F) {
	f.Add("18-B5032 x", "wk18b5032", "Reman pump KFC-1652, black", "Acme")
	f.Fuzz(func(t *testing.T, a, b, title, brand string) {
		if len(a)+len(b) > 1000 {
			t.Skip()
		}
		all := rows("A1||", "A2||", "B1||", "C1||", "C2|Acme|")
		for i := range all {
			all[i].MPN, all[i].Title, all[i].Brand = []string{a, b, a + b, b, a}[i], []string{title, a, title + b}[i%3], all[i].Brand+brand
		}
		checkOrder(t, rand.New(rand.NewPCG(1, 1)), match.Options{Brandless: true, Normalizer: withRules("prefix,F7,Fox,B")}, all)
	})
}

func TestThreadsAndBatchesChangeNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var all []feed.Row
	for block := 0; len(all) < 20_000; block++ {
		for _, row := range randomRows(r, false) {
			row.SKU, row.Brand = fmt.Sprint(block, row.SKU), fmt.Sprint("M", block, row.Brand)
			for i, g := range row.GTINs {
				row.GTINs[i] = code(10*block + int(g.Uint64()/10%10))
			}
			all = append(all, row)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := everything(t, run(t, match.Options{}, all))
	runtime.GOMAXPROCS(5)
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	assert.Equal(t, want, everything(t, run(t, match.Options{}, all)))
}
