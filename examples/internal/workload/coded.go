package workload

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// WriteCoded is Write for a market that only learning can match. It has the same a.csv. The others have no
// barcodes: b.csv states no brand and puts a line code before each number, c.csv has the number only in
// its SKU, before a code of its own, and d.csv has it only in its title.
func WriteCoded(dir string, rows int) (paths []string, err error) {
	return write(dir, rows, (*generator).writeCoded)
}

func (g *generator) writeCoded(w io.Writer, dialect, rows int) {
	codes := lineCodes(g.brands)
	headers := []string{"sku,mpn,description,cost,qty", "sku,brand,description,cost,qty", "sku,brand,description,cost,qty"}
	fmt.Fprintln(w, headers[dialect])
	isListed := map[string]bool{}
	for n, p := range g.popularParts(rows) {
		number, title := p.number+p.marker, g.title()
		switch dialect {
		case 0:
			fmt.Fprintf(w, "B%08d,%s%s,%s", n, codes[p.brand], strings.ReplaceAll(number, "-", ""), quote(title))
		case 1:
			if isListed[number] { // under another brand, and a SKU must not repeat
				number = codes[p.brand] + " " + number
			}
			isListed[number] = true
			fmt.Fprintf(w, "%s-CPD,%s,%s", number, p.brand, quote(title))
		default:
			fmt.Fprintf(w, "D%08d,%s,%s", n, p.brand, quote(title+" "+number))
		}
		fmt.Fprintf(w, ",%s,%d\n", money(p.cents+g.IntN(300)), g.IntN(200))
	}
}

// lineCodes gives each brand three letters of its own.
func lineCodes(brands []string) map[string]string {
	const letters = 26
	order := rand.New(rand.NewPCG(3, 3)).Perm(letters * letters * letters)
	codes := map[string]string{}
	for i, brand := range brands {
		n := order[i]
		codes[brand] = string([]byte{byte('A' + n/letters/letters), byte('A' + n/letters%letters), byte('A' + n%letters)})
	}
	return codes
}
