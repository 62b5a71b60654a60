package ids

import "strings"

// Names turns ids into text and back, also those that another program made. The zero value is ready.
type Names struct{ foreign map[uint64]string }

// Code returns the number that stands for an id.
func Code(text string) uint64 {
	if id, ours := ParseProduct(text); ours {
		return id
	}
	return foreignCode(text)
}

func foreignCode(text string) uint64 {
	const seed = 1
	return Hash(text, seed)
}

// Read returns the Code of a text, for which Text will give it back.
func (n *Names) Read(text string) uint64 {
	if id, ours := ParseProduct(text); ours {
		return id
	}
	if n.foreign == nil {
		n.foreign = map[uint64]string{}
	}
	id := foreignCode(text)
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

// IsForeign reports whether another program made an id.
func (n *Names) IsForeign(id uint64) bool {
	_, isForeign := n.foreign[id]
	return isForeign
}
