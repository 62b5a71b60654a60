package workload

import (
	"fmt"
	"math"
	"strings"
)

type part struct {
	brand, number, marker, upc string
	cents                      int
}

func (g *generator) makeBrands() {
	syllables := strings.Fields("AC BOR DEN FEL GAT HOL KYB MON NOR RAY STAN TIM WAG DOR CEN MEV")
	seen := map[string]bool{}
	for len(g.brands) < 500 {
		first, gap := g.pick(syllables...), g.pick("", "", " ", "-")
		last := g.pick(syllables...) + g.pick("", "EX", "CO", "PRO")
		if !seen[first+last] {
			seen[first+last], g.brands = true, append(g.brands, first+gap+last)
		}
	}
}

// makeParts gives the brands Zipf-like shares of about n parts.
func (g *generator) makeParts(n int) {
	weight, total := func(brand int) float64 { return math.Pow(float64(brand+5), -0.9) }, 0.0
	for brand := range g.brands {
		total += weight(brand)
	}
	for brand := range g.brands {
		g.makeBrand(brand, int(weight(brand)/total*float64(n))+1)
	}
}

// makeBrand numbers parts in dense series, as makers do, so that most have near neighbours.
func (g *generator) makeBrand(brand, size int) {
	used, made := map[string]bool{}, 0
	add := func(number, marker string) {
		g.parts = append(g.parts, part{g.brands[brand], number, marker, upc(12000+brand*1511, made), 100 + g.IntN(50000)})
		made++
	}
	for made < size {
		style, letters := g.IntN(5), g.pick("BP", "K", "MD", "TS", "QC", "ES", "HB", "PT")
		family, letter, serial := 10+g.IntN(90), 'A'+rune(g.IntN(12)), 1000+g.IntN(4000)
		if style == 1 || style == 3 {
			serial = 10000 + g.IntN(80000)
		}
		pattern := []string{"%[1]d-%[2]c%[3]d", "%[3]d", "%[1]d%[5]d-%[3]d", "%[4]s%[3]d", "%[4]s-%[3]d-%[2]c"}[style]
		for left := 200 + g.IntN(4800); left > 0 && made < size; left-- {
			if serial++; g.IntN(10) < 3 {
				serial += 1 + g.IntN(3)
			}
			number := fmt.Sprintf(pattern, family, letter, serial, letters, letter-'A')
			if key := strings.ReplaceAll(number, "-", ""); !used[key] {
				used[key] = true
				add(number, "")
				if style != 4 && g.IntN(40) == 0 {
					add(number, "X")
				}
			}
		}
	}
}
