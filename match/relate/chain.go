package relate

import (
	"context"
	"slices"
	"strings"

	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/internal/keys"
)

// A Chain is the replacements of a product, one after another.
type Chain struct {
	// Steps end with the newest number. Each has one product, but the last may have none.
	Steps []Link
	// Fork has the differing claims, where the chain ends because there are several successors.
	Fork []Link
	// Loops is true if it ends because the next step would lead back.
	Loops bool
}

// Follow goes along a product's replacements to their end.
func Follow(ctx context.Context, index match.Index, p match.Product) (chain Chain, err error) {
	passed := map[string]bool{}
	for {
		passed[p.ID] = true
		links, err := Next(ctx, index, p)
		if err != nil || len(links) == 0 {
			return chain, err
		}
		next := links[0]
		switch {
		case len(links) > 1 || len(next.Products) > 1:
			chain.Fork = links
			return chain, nil
		case len(next.Products) == 1 && passed[next.Products[0].ID]:
			chain.Loops = true
			return chain, nil
		}
		chain.Steps = append(chain.Steps, next)
		if len(next.Products) == 0 {
			return chain, nil
		}
		p = next.Products[0]
	}
}

// Next returns the claims of what replaces a product, or only the first if they all agree.
func Next(ctx context.Context, index match.Index, p match.Product) ([]Link, error) {
	links, err := linksOf(ctx, index, p, feed.FieldReplacedBy)
	differs := func(other Link) bool {
		return len(other.Products) > 1 || target(index, other) != target(index, links[0])
	}
	if err != nil || len(links) == 0 || slices.ContainsFunc(links, differs) {
		return links, err
	}
	return links[:1], nil
}

func target(index match.Index, l Link) string {
	if len(l.Products) > 0 {
		return l.Products[0].ID
	}
	return keys.Form(index.Normalizer(), l.Number)
}

// String says where the chain ends. It is blank for a product that nothing replaces.
func (c Chain) String() string {
	var parts []string
	if len(c.Steps) > 0 {
		var numbers []string
		for _, step := range c.Steps {
			numbers = append(numbers, step.Number)
		}
		parts = append(parts, "replacements: "+strings.Join(numbers, ", then "))
	}
	if len(c.Fork) > 0 {
		var numbers []string
		for _, link := range c.Fork {
			numbers = append(numbers, link.Number)
		}
		parts = append(parts, "the replacements fork: "+strings.Join(slices.Compact(numbers), " or "))
	}
	if c.Loops {
		parts = append(parts, "the replacements lead in a circle")
	}
	return strings.Join(parts, "; ")
}
