package ids

import "strings"

// Names turns ids into text and back, also those that another program made. The zero value is ready.
type Names struct{ foreign map[uint64]string }

// Read returns the id for a text, which Text will give back.
func (n *Names) Read(text string) uint64 {
	const foreignSeed = 1
	if id, ours := ParseProduct(text); ours {
		return id
	}
	if n.foreign == nil {
		n.foreign = map[uint64]string{}
	}
	id := Hash(text, foreignSeed)
	n.foreign[id] = strings.Clone(text)
	return id
}

// Text writes an id.
func (n *Names) Text(id uint64) string {
	if text, isForeign := n.foreign[id]; isForeign {
		return text
	}
	return Product(id)
}
