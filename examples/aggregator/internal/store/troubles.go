package store

import (
	"fmt"
	"slices"
)

// A Trouble is something that is wrong, and what to do about it.
type Trouble struct {
	What   string `json:"what"`
	Advice string `json:"advice"`
	// Run shows more, unless it is 0.
	Run int64 `json:"run,omitzero"`
}

// troubles leaves out holds, which Status has by themselves.
func (st *Status) troubles() []Trouble {
	troubles := []Trouble{}
	add := func(run int64, advice, format string, args ...any) {
		troubles = append(troubles, Trouble{fmt.Sprintf(format, args...), advice, run})
	}
	for _, c := range st.Channels {
		switch {
		case !c.IsUp():
			add(0, "It may be selling what is gone. Check its settings and its own status page; quantities go out once it answers.",
				"The channel %s is %s.", c.Name, c.State())
		case c.Refused+c.Warnings > 0:
			add(0, "Mend those listings in the shop; the channel's notes name them.",
				"The channel %s refuses %s, and warns of %d.", c.Name, Count(c.Refused, "SKU"), c.Warnings)
		}
	}
	for _, a := range st.Activities {
		switch a.State {
		case StateFailing:
			add(a.Run, "Its offers stay as they were. Mend the file or the settings, and load it again.",
				"The %s file of %s is failing. %s.", a.Kind, a.Supplier, a.Text)
		case StateFrozen:
			add(0, "Ask the supplier whether its export has stopped. If the file is always current, set live = true.",
				"The %s file of %s looks frozen: %s.", a.Kind, a.Supplier, a.Text)
		}
	}
	for _, s := range st.Suppliers {
		wasTried := slices.ContainsFunc(st.Runs, func(r Run) bool { return r.Supplier == s.Name })
		switch {
		case s.Stale && s.Offers > 0:
			add(0, "Load a newer file, or raise its max_stock_age.",
				"The stock of %s is %s old, so none of it is on sale.", s.Name, Age(*s.StockAge))
		case s.Offers == 0 && !wasTried:
			add(0, "Load its feed, or give it a schedule.", "%s has never been loaded.", s.Name)
		}
	}
	return troubles
}
