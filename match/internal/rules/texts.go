package rules

import "strings"

type text interface{ string | []byte }

// texts makes many short strings out of one block of memory. Matching makes a number's form at each
// step, and would otherwise allocate for each.
type texts struct{ block strings.Builder }

// keep is string(text). A nil receiver allocates it alone.
func (t *texts) keep(text []byte) string {
	const blockSize = 2 << 10
	if t == nil {
		return string(text)
	}
	if t.block.Cap()-t.block.Len() < len(text) {
		t.block = strings.Builder{}
		t.block.Grow(blockSize)
	}
	start := t.block.Len()
	t.block.Write(text)
	return t.block.String()[start:]
}
