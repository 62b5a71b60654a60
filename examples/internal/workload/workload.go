// Package workload writes the seeded feeds that the benchmarks run on.
package workload

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/partmatch/partmatch/gtin"
)

// Full is the size at which the published figures are measured.
const Full = 2_000_000

const header = "sku,brand,mpn,upc,description,cost,list,qty\n"

type generator struct {
	*rand.Rand
	brands []string
	parts  []part
}

// Write writes four feeds into dir and returns their paths. a.csv has 70% of the rows, padded
// and in brand order. b.csv, c.csv and d.csv have 10% each, shuffled, from one pool of popular
// parts, and each spells numbers in its own way.
func Write(dir string, rows int) (paths []string, err error) {
	return write(dir, rows, (*generator).writeSmall)
}

func write(dir string, rows int, writeSmall func(g *generator, w io.Writer, dialect, rows int)) (paths []string, err error) {
	g := &generator{Rand: rand.New(rand.NewPCG(1, 2))}
	g.makeBrands()
	g.makeParts(rows / 40 * 31)
	inLarge := make([]bool, len(g.parts))
	for _, i := range g.Perm(len(g.parts))[:rows/10*7] {
		inLarge[i] = true
	}
	for i, name := range []string{"a", "b", "c", "d"} {
		paths = append(paths, filepath.Join(dir, name+".csv"))
		file, err := os.Create(paths[i])
		if err != nil {
			return nil, err
		}
		w := bufio.NewWriterSize(file, 1<<20)
		if i == 0 {
			g.writeLarge(w, inLarge)
		} else {
			writeSmall(g, w, i-1, rows/10)
		}
		if err := errors.Join(w.Flush(), file.Close()); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) writeLarge(w io.Writer, listed []bool) {
	fmt.Fprint(w, header)
	n := 0
	for i, p := range g.parts {
		if !listed[i] {
			continue
		}
		code := p.upc
		if chance := g.IntN(100); chance < 13 {
			code = ""
		} else if chance < 15 {
			code = g.pick(code[:5], "N/A", code[:11]+string('0'+(code[11]-'0'+1)%10))
		}
		fmt.Fprintf(w, "%-12s,%-16s,%-18s,%-14s,%s,%8s,%8s,%5d\n", fmt.Sprintf("A%08d", n), p.brand, p.number+p.marker, code,
			quote(fmt.Sprintf("%-41s", g.title())), money(p.cents), money(p.cents*3/2), g.IntN(200))
		n++
	}
}

// popularParts returns so many, from a pool of twice that size.
func (g *generator) popularParts(count int) (parts []part) {
	pool := rand.New(rand.NewPCG(7, 7)).Perm(len(g.parts))[:2*count]
	g.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	for _, i := range pool[:count] {
		parts = append(parts, g.parts[i])
	}
	return parts
}

func (g *generator) writeSmall(w io.Writer, dialect, rows int) {
	fmt.Fprint(w, []string{"\ufeff", "", ""}[dialect], header)
	for n, p := range g.popularParts(rows) {
		number, code := g.respell(p, []string{"WK", "ACD", "BRK-"}[dialect]), ""
		if dialect == 0 && g.IntN(10) < 9 {
			code = "0" + p.upc
		} else if dialect == 1 && g.IntN(2) == 0 {
			code = "00" + p.upc
		}
		if chance := g.IntN(100); chance < 30 {
			p.brand = p.brand[:1] + strings.ToLower(p.brand[1:])
		} else if chance < 33 {
			p.brand += " INC"
		}
		fmt.Fprintf(w, "%c%08d,%s,%s,%s,%s,%s,%s,%d\n", 'B'+dialect, n, p.brand, number, code,
			quote(g.title()), money(p.cents+g.IntN(300)), money(p.cents*3/2), g.IntN(200))
	}
}

func (g *generator) respell(p part, prefix string) string {
	number := p.number
	switch chance, digitFirst := g.IntN(100), number[0] <= '9'; {
	case chance < 30:
		number = strings.ReplaceAll(number, "-", "")
	case chance < 40:
		number = strings.ToLower(strings.ReplaceAll(number, "-", g.pick(" ", ".")))
	case chance < 55 && digitFirst:
		number = "0" + number
	case chance < 75 && digitFirst:
		number = prefix + number
	}
	if p.marker != "" {
		number += g.pick("X", "R", "-REMAN")
	}
	return number
}

func (g *generator) title() string {
	title := g.pick("BRAKE PAD SET", "OIL FILTER", "CONTROL ARM", "WHEEL BEARING", "ALTERNATOR", "SPARK PLUG", "STRUT ASSEMBLY") +
		" " + g.pick("FRONT", "REAR", "LEFT", "RIGHT") + " " + g.pick("CERAMIC", "HEAVY DUTY", "OE STYLE", "PREMIUM")
	if g.IntN(50) == 0 {
		title += g.pick(", KIT", `, 12"`)
	}
	return title
}

func quote(s string) string {
	if strings.ContainsAny(s, `,"`) {
		return `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return s
}

func money(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

func upc(company, item int) string {
	body := fmt.Sprintf("%06d%05d", company, item)
	check, _ := gtin.CheckDigit(body) // it is all digits
	return fmt.Sprint(body, check)
}
