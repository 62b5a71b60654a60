package memory_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/partmatch/partmatch/match/internal/memory"
)

func TestTheStoreAgreesWithAMap(t *testing.T) {
	const ids, keys, spread = 3000, 500, 50
	r := rand.New(rand.NewPCG(1, 2))
	var store memory.Store
	filed, data := map[string][]int64{}, map[string]string{}
	for step := range 300 {
		change := store.Begin()
		for _, n := range r.Perm(ids)[:1+r.IntN(4)+step%50/49*900] {
			id := fmt.Sprint("P", n)
			data[id] = fmt.Sprint(step)
			record := memory.NewRecord(id, "", "", data[id])
			slot, isKnown := store.Find(id)
			require.Equal(t, filed[id] != nil, isKnown)
			if isKnown && n%3 == 0 {
				change.Amend(slot, record)
				continue
			} else if isKnown {
				change.Drop(slot)
			}
			filed[id] = []int64{int64(r.IntN(keys)) << spread, int64(keys+r.IntN(3)) << spread}
			memory.Add(change, record, filed[id])
		}
		change.Prepare()()
		if step%20 == 0 {
			var file bytes.Buffer
			require.NoError(t, store.Save(&file, nil))
			var err error
			store, _, err = memory.Read(&file)
			require.NoError(t, err)
		}

		low := int64(r.IntN(keys+3)) << spread
		var want, got []string
		for id, own := range filed {
			for _, key := range own {
				if low <= key && key <= low+2<<spread {
					want = append(want, id+data[id])
				}
			}
		}
		for _, slot := range store.AppendSlots(nil, uint64(low), uint64(low+2<<spread), 0) {
			id, _, _, data := store.At(slot).Parts()
			got = append(got, id+data)
		}
		require.Equal(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)), "step %d", step)
		require.Len(t, store.Records(), len(filed))
	}
}
