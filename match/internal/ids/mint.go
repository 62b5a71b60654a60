// Package ids makes the ids of products and pairs, and tells what became of product ids from one result to the next.
package ids

import "slices"

// Mint moves each of some ids on until it is one that was never used. takenAmong returns those of some
// ids that are in use where isUsed does not look. It may be nil.
func Mint(ids []uint64, isUsed func(uint64) bool, takenAmong func([]uint64) ([]uint64, error)) error {
	open := make([]int, len(ids))
	for i := range open {
		open[i] = i
	}
	for len(open) > 0 {
		wanted := make([]uint64, len(open))
		for i, at := range open {
			for isUsed(ids[at]) {
				ids[at] = Mix(ids[at])
			}
			wanted[i] = ids[at]
		}
		if takenAmong == nil {
			return nil
		}
		taken, err := takenAmong(wanted)
		if err != nil {
			return err
		}
		slices.Sort(taken)
		open = slices.DeleteFunc(open, func(at int) bool {
			_, isTaken := slices.BinarySearch(taken, ids[at])
			return !isTaken
		})
		for _, at := range open {
			ids[at] = Mix(ids[at])
		}
	}
	return nil
}
