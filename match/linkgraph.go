package match

import "github.com/partmatch/partmatch/match/internal/group"

// A linkGraph finds the components of a change while its link keys are followed. Keys, and all that
// holds them, are numbered as nodes, which ties connect. The zero value is ready.
type linkGraph struct {
	nodes uint32
	links map[LinkKey]uint32
	ties  []nodeTie

	waiting []LinkKey
	// junk has the keys that connect nothing.
	junk []LinkKey
}

type nodeTie struct{ link, holder uint32 }

func (g *linkGraph) newNode() uint32 {
	g.nodes++
	return g.nodes - 1
}

// tie connects a node to a key, which waits to be followed if it is new.
func (g *linkGraph) tie(holder uint32, link LinkKey) {
	if g.links == nil {
		g.links = map[LinkKey]uint32{}
	}
	node, isKnown := g.links[link]
	if !isKnown {
		node = g.newNode()
		g.links[link], g.waiting = node, append(g.waiting, link)
	}
	g.ties = append(g.ties, nodeTie{node, holder})
}

// takeWaiting returns the keys that have come up since its last call.
func (g *linkGraph) takeWaiting() []LinkKey {
	links := g.waiting
	g.waiting = nil
	return links
}

// components returns the sets of nodes that keys other than junk connect.
func (g *linkGraph) components() group.Sets {
	isJunk := map[uint32]bool{}
	for _, link := range g.junk {
		if node, isKnown := g.links[link]; isKnown {
			isJunk[node] = true
		}
	}
	forest := group.NewForest(int(g.nodes))
	for _, t := range g.ties {
		if !isJunk[t.link] {
			forest.Unite(t.link, t.holder)
		}
	}
	return forest.Sets()
}
