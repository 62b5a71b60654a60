package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/examples/internal/workload"
)

func (s *shop) loadSamples() (configFile string) {
	configFile, err := filepath.Abs("../../testdata/partmatch.toml")
	require.NoError(s, err)
	s.env = append(s.env, "AGGREGATOR_CONFIG="+configFile)
	for _, supplier := range []string{"webparts", "northgate", "rheinteile", "eastline"} {
		s.run("load", "-supplier", supplier)
	}
	// The files are as old as the checkout, so each is given again as of now.
	for _, file := range []string{"webparts", "northgate", "rheinteile", "eastline-stock"} {
		content, err := os.ReadFile("../../testdata/feeds/" + file + ".csv")
		require.NoError(s, err)
		supplier, isStock := strings.CutSuffix(file, "-stock")
		s.run("load", "-supplier", supplier, fmt.Sprint("-stock-only=", isStock), s.write(file+".csv", string(content)))
	}
	return configFile
}

func TestExportEqualsPartmatchOnTheSamples(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.equalsPartmatch("-config", s.loadSamples())
	require.Equal(t, "verified", s.offers()["webparts/wp-412"]["tier"])
}

func TestExportEqualsPartmatchThroughReloads(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	paths, err := workload.Write(s.dir, 4000)
	require.NoError(t, err)
	for i, supplier := range []string{"d", "c", "b", "a"} {
		s.run("load", "-supplier", supplier, paths[3-i])
	}
	s.equalsPartmatch(paths...)
	before := s.offers()

	original, err := os.ReadFile(paths[1])
	require.NoError(t, err)
	lines := strings.SplitAfter(string(original), "\n")
	s.load("b", strings.Join(lines[:350], "")+strings.ReplaceAll(strings.Join(lines[350:370], ""), "-", "9")+"NEW1,Acme,77-1,,Hose,1.00,2.00,3\n")
	s.equalsPartmatch(paths...)

	s.load("b", string(original))
	require.Equal(t, len(before), len(s.offers()))
	s.equalsPartmatch(paths...)
}

func TestProductIDsSurvive(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("zulu", header+parts(1, 5, "10", 1))
	before := s.offers()
	s.load("alpha", header+parts(1, 3, "9", 1)) // whose SKUs would name the products in a first run
	s.load("zulu", header+parts(2, 4, "10", 1))
	require.Equal(t, before["zulu/S0001"]["product"], s.offers()["alpha/S0001"]["product"])
	require.NotContains(t, s.offers(), "zulu/S0005")
	s.load("zulu", header+parts(1, 5, "10", 1))
	for key, offer := range s.offers() {
		require.Equal(t, before["zulu/"+offer["sku"]]["product"], offer["product"], key)
	}
}

func TestOnlyChangesAreWritten(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+parts(1, 100, "10", 5))
	rewritten := func(table string) int {
		return value[int](s, `SELECT count(*) FROM `+table+` WHERE xmin::text <> (SELECT xmin::text FROM `+table+` GROUP BY 1 ORDER BY count(*) DESC LIMIT 1)`)
	}
	out := s.load("a", header+parts(1, 97, "10", 5)+parts(98, 99, "10.01", 5)+parts(100, 100, "10", 4))
	require.Contains(t, out, "0 added, 3 changed, 0 delisted")
	require.NotContains(t, out, "matched", "stock does not bear on the match, and nor does a small change of price")
	require.Equal(t, 3, rewritten("offers"))
	require.Zero(t, rewritten("records"))

	require.Contains(t, s.load("b", header+parts(1, 2, "9", 5)), "2 probable")
	require.Equal(t, 2, rewritten("records"))
	require.Zero(t, value[int](s, `SELECT count(*) FROM pg_tables WHERE tablename LIKE 'staged%'`))
}

func TestChangedRulesAndDecisionsRematch(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+"1,Acme,ZZ4711,,Pump,5,1\n2,Acme,K-500,,Belt,5,1\n")
	s.load("b", header+"1,Acme,4711,,Pump,5,1\n2,Acme,K500,,Belt,5,1\n")
	require.Equal(t, "none", s.offers()["a/1"]["tier"])
	fingerprint := value[string](s, `SELECT fingerprint FROM matching`)

	s.write("rules.csv", "kind,text\nprefix,ZZ\n")
	s.write("decisions.csv", "supplier_a,sku_a,supplier_b,sku_b,decision\na,2,b,2,different\n")
	s.run("export", "-config", s.write("c.toml", "rules = 'rules.csv'\ndecisions = 'decisions.csv'\n"))
	require.NotEqual(t, fingerprint, value[string](s, `SELECT fingerprint FROM matching`))
	require.Equal(t, "probable", s.offers()["a/1"]["tier"], "the rules are stored, so no config is needed")
	require.Equal(t, "none", s.offers()["a/2"]["tier"])
	s.equalsPartmatch("-config", "c.toml", "a.csv", "b.csv")

	value[bool](s, `UPDATE matching SET link_fingerprint = 'of an older library' RETURNING true`)
	require.Contains(t, s.load("b", header+"1,Acme,4711,,Pump,6,1\n2,Acme,K500,,Belt,5,1\n"), "matched")
}

func TestSuspiciousFeedsAreHeld(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+parts(1, 100, "10", 5))
	before := s.run("export")
	for content, reason := range map[string]string{
		"":                               "the feed is empty",
		header:                           "the feed is empty",
		header + parts(1, 40, "10", 5):   "delists 60 of 100 offers",
		header + parts(1, 100, "10", 0):  "zeroes the stock of 100 of the 100",
		header + parts(1, 100, "100", 5): "moves 100 of 100 prices",
		header + parts(1, 100, "€10", 5): "moves 100 of 100 prices",
	} {
		require.Contains(t, s.fail(3, "load", "-supplier", "a", s.write("a.csv", content)), reason)
		require.Contains(t, s.run("status"), reason)
		require.Equal(t, before, s.run("export"))
	}

	runs := value[int](s, `SELECT count(*) FROM runs`)
	out := s.load("a", header+parts(2, 2, "12", 0)+parts(3, 40, "10", 5), "-dry-run")
	for _, want := range []string{"would be held", "S0001: delisted", "S0002: cost 10.00 -> 12.00, stock 5 -> 0", "and 42 more"} {
		require.Contains(t, out, want)
	}
	s.load("new", header+parts(1, 2, "1", 1), "-dry-run")
	require.Equal(t, runs, value[int](s, `SELECT count(*) FROM runs`))
	require.NotContains(t, s.run("status"), "new")
	require.Equal(t, before, s.run("export"))

	require.Contains(t, s.load("a", header+parts(1, 40, "10", 5), "-force"), "applied by force")
	require.Len(t, s.offers(), 40)
	require.NotContains(t, s.run("status"), "HELD")
}

func TestBadAndRepeatedRowsCostOnlyThemselves(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.configure("[suppliers.a]\nkeep_extra = true\n")
	rows := []string{
		"1,Acme,A1,,cheap,5,9,x\n", "1,Acme,A1,,dear,7,2,y\n", "2,Acme,A\x002,,NUL\x00,5,1,z\x00\n", "3,Acme,A3,,bad \xff,5,1,\n", "4,too,few\n",
		strings.Repeat("L", 3000) + ",Acme,A5,,long,5,1,\n", "6,Acme,A6,123,=1+1,ask,1,\n", "7,Acme,A7,,twice,5,1,\n", "7,Acme,A7,,twice,5,1,\n",
	}
	const head = "sku,brand,mpn,upc,title,cost,qty,bin\n"
	out := s.load("a", head+strings.Join(rows, ""))
	require.Contains(t, out, "9 rows read, 3 rejected; 4 added")
	require.Contains(t, out, "1 repeated SKU")
	require.Equal(t, []int{5, 6, 7}, value[[]int](s, `SELECT array_agg(line ORDER BY line) FROM problems WHERE rejected`))
	s.equalsPartmatch("-extra", "a.csv")

	rows[0], rows[1] = rows[1], rows[0]
	require.Contains(t, s.load("a", head+strings.Join(rows, "")), "0 added, 0 changed, 0 delisted")
	require.Contains(t, s.load("a", head+strings.Join(rows, "")+"1,Acme,A1,,dearest,8,1,\n"), "1 changed")
	s.equalsPartmatch("-extra", "a.csv")

	require.Contains(t, s.fail(1, "load", "-supplier", "a", s.write("login.csv", "<html>Please log in</html>\n")), "a web page, not a feed")
	require.Len(t, s.offers(), 4)
}

// A load is stopped when its new rows are written and its changed ones are not.
func TestAnInterruptedLoadLeavesNothing(t *testing.T) {
	t.Parallel()
	for name, interrupt := range map[string]func(*shop, *process){
		"kill -9": func(_ *shop, p *process) { p.kill() },
		"a signal": func(s *shop, p *process) {
			require.NoError(s, p.Process.Signal(os.Interrupt))
			require.Equal(s, 1, p.exitCode())
		},
		"a crash of Postgres": func(s *shop, p *process) {
			s.restartPostgres("immediate", func() { require.Equal(s, 1, p.exitCode()) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newShopAlone(t)
			s.load("a", header+parts(1, 100, "10", 5))
			before, next := s.run("export"), header+parts(5, 120, "11", 4)
			awaitWriter, release := s.blockOffer("a", "S0050")
			p := s.start("load", "-supplier", "a", s.write("a.csv", next))
			awaitWriter()
			interrupt(s, p)
			release()
			require.Equal(t, before, s.run("export"))

			require.Contains(t, s.load("a", next), "20 added, 96 changed, 4 delisted")
			require.Equal(t, []string{"applied", "failed", "applied"}, value[[]string](s, `SELECT array_agg(status ORDER BY id) FROM runs`))
			s.equalsPartmatch("a.csv")
		})
	}
}

func TestAMatchThatWasKilledIsDoneLater(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", header+parts(1, 3, "10", 5))
	tx, err := s.db.Begin(t.Context())
	require.NoError(t, err)
	_, err = tx.Exec(t.Context(), `LOCK key_pages IN SHARE MODE`)
	require.NoError(t, err)
	p := s.start("load", "-supplier", "b", s.write("b.csv", header+parts(1, 3, "9", 5)))
	s.eventually("the match waits", func() bool {
		return value[bool](s, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation')`)
	})
	p.kill()
	require.NoError(t, tx.Rollback(t.Context()))
	require.Contains(t, s.run("status"), "A match is due")
	s.equalsPartmatch("a.csv", "b.csv")
}

func TestLoadsOfOneSupplierNeverOverlap(t *testing.T) {
	t.Parallel()
	s := newEmptyShop(t) // whose first migration they race for too
	var loads []*process
	for i := range 4 {
		file := s.writeAged(fmt.Sprint(i, ".csv"), header+parts(1+i, 500+i, fmt.Sprint(100+i), 5), time.Minute)
		loads = append(loads, s.start("load", "-supplier", "a", file))
	}
	for _, p := range loads {
		require.Zero(t, p.exitCode(), p.log.String())
	}
	require.Zero(t, value[int](s, `SELECT count(*) FROM runs a, runs b WHERE a.id < b.id AND b.started_at < a.finished_at`))
	require.Equal(t, []int{500, 1}, value[[]int](s, `SELECT ARRAY[count(*), count(DISTINCT cost_micros)] FROM offers WHERE listed`))
	require.Len(t, s.offers(), 500)
}

func TestMistakesAreExplained(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	require.Contains(t, s.fail(2, "load", "a.csv"), "-supplier")
	require.Contains(t, s.fail(2, "load", "-supplier", "a"), "give a FILE")
	require.Contains(t, s.fail(1, "load", "-supplier", "a", "missing.csv"), "missing.csv")
	require.Contains(t, s.fail(1, "load", "-supplier", "typo", "-stock-only", s.write("s.csv", "sku,qty\n1,2\n")), "load its full feed first")
	for text, want := range map[string]string{
		"[suppliers.a]\nevry = '1h'":                                  "unknown key suppliers.a.evry",
		"[suppliers.a]\nfile = 'a'\nevery = 60":                       "not a length of time",
		"[suppliers.a]\nurl = 'sftp://me@feeds.example/a.csv'":        "known_hosts",
		"[suppliers.a]\nurl = 'https://me:pw@feeds.example/a.csv'":    "password_env",
		"[suppliers.a]\nfile = 'a'\nurl = 'https://feeds.example/a'":  "one of file, url and scrape",
		"[suppliers.a]\nhold.shrink = 0.3":                            "percentage",
		"[suppliers.a]\nstock = { file = 'a', encoding = 'klingon' }": "klingon",
		"[guard]\nstand_in = 'likely'":                                "likely",
	} {
		require.Contains(t, s.fail(1, "status", "-config", s.write("bad.toml", text)), want)
	}
	value[bool](s, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true) RETURNING true`)
	s.closeStores()
	require.Contains(t, s.fail(1, "status"), "upgrade the program")
}

func TestUpdatesOfCatalogs(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	article := func(transaction, details, price string) string {
		return `<BMECAT><` + transaction + `><ARTICLE><SUPPLIER_AID>A100</SUPPLIER_AID>` + details + `<ARTICLE_PRICE_DETAILS>
			<ARTICLE_PRICE price_type="net_customer"><PRICE_AMOUNT>` + price + `</PRICE_AMOUNT></ARTICLE_PRICE>
			</ARTICLE_PRICE_DETAILS></ARTICLE></` + transaction + `></BMECAT>`
	}
	s.load("a", article("T_NEW_CATALOG", `<ARTICLE_DETAILS><ARTICLE_STATUS type="old_article"/></ARTICLE_DETAILS>
		<ARTICLE_ORDER_DETAILS><ORDER_UNIT>MTR</ORDER_UNIT><PRICE_QUANTITY>100</PRICE_QUANTITY></ARTICLE_ORDER_DETAILS>`, "25"))
	terms := func() []string {
		o := s.offers()["a/A100"]
		return []string{o["cost"], o["currency"], o["unit"], o["discontinued"]}
	}
	s.load("a", article("T_UPDATE_PRICES", "", "26"))
	require.Equal(t, []string{"0.26", "", "m", "yes"}, terms())
	s.load("a", article("T_UPDATE_PRODUCTS", "<ARTICLE_DETAILS/>", "0.27"))
	require.Equal(t, []string{"0.27", "", "", ""}, terms())

	item := func(submission, lifeCycle string) string {
		return `<PIES><Header><SubmissionType>` + submission + `</SubmissionType></Header><Items><Item><PartNumber>K1</PartNumber><ExtendedInformation>
			<ExtendedProductInformation EXPICode="LIF">` + lifeCycle + `</ExtendedProductInformation></ExtendedInformation></Item></Items></PIES>`
	}
	s.load("b", item("FULL", "5"))
	require.Equal(t, "0", s.offers()["b/K1"]["stock"])
	s.load("b", item("UPDATE", "2"))
	require.Empty(t, s.offers()["b/K1"]["stock"], "it is no longer unavailable")
}

func TestAnOfferKeepsItsStoredSKUWhenTheFileIsReadDifferently(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.load("a", "MPN,Price\nK1,5\n") // as a release that did not know the Czech word read the next file
	require.Contains(t, s.load("a", "Výrobce,MPN,Price\nAcme,K1,5\n"), "0 added, 1 changed, 0 delisted")
	require.Equal(t, "Acme", s.offers()["a/K1"]["brand"])
}

func TestOnlyADeclaredCurrencyIsTakenWithoutAHold(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const noCurrency = "sku,brand,mpn,upc,title,cost,qty\n"
	s.load("a", noCurrency+parts(1, 20, "10", 5))
	require.Contains(t, s.fail(3, "load", "-supplier", "a", s.write("a.csv", noCurrency+parts(1, 20, "€10", 5))), "moves 20 of 20 prices")

	s.configure("[suppliers.a]\nfile = 'a.csv'\ncurrency = 'cad'\n")
	require.Contains(t, s.load("a", noCurrency+parts(1, 20, "10", 5)), "20 changed")
	require.Equal(t, "CAD", s.offers()["a/S0001"]["currency"])
}
