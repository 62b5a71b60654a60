package status

import (
	"fmt"
	"slices"

	"github.com/partmatch/partmatch/examples/aggregator/internal/store/runs"

	"github.com/partmatch/partmatch/examples/internal/cli"
)

// A Trouble is something that is wrong, and what to do about it.
type Trouble struct {
	What   string `json:"what"`
	Cause  string `json:"cause,omitzero"`
	Advice string `json:"advice"`
	// Run shows more, unless it is 0.
	Run int64 `json:"run,omitzero"`
	// Unserved names a channel that can be retired.
	Unserved string `json:"unserved,omitzero"`
}

// troubles leaves out holds and lapses, which Status has by themselves.
func (st *Status) troubles() []Trouble {
	troubles := []Trouble{}
	for _, c := range st.Channels {
		troubles = append(troubles, c.trouble())
	}
	for _, a := range st.Activities {
		troubles = append(troubles, a.trouble())
	}
	for _, r := range st.Runs {
		troubles = append(troubles, troubleOfRun(r))
	}
	for _, s := range st.Suppliers {
		wasTried := slices.ContainsFunc(st.Runs, func(r runs.Run) bool { return r.Supplier == s.Name })
		troubles = append(troubles, s.trouble(wasTried))
	}
	return slices.DeleteFunc(troubles, func(t Trouble) bool { return t == Trouble{} })
}

func troubleOfRun(r runs.Run) Trouble {
	if r.Status != runs.Applied || r.Counts.Rejected == 0 {
		return Trouble{}
	}
	return Trouble{
		What: fmt.Sprintf("The last %s file of %s had %d of %s rejected.", r.Kind, r.Supplier, r.Counts.Rejected, cli.Count(r.Counts.Read, "row")), Run: r.ID,
		Advice: "Those offers are not on sale. Ask the supplier to mend them, or change how the file is read.",
	}
}

func (c ChannelStatus) trouble() Trouble {
	switch {
	case !c.Served:
		return Trouble{
			What: fmt.Sprintf("The channel %s gets no quantities.", c.Name), Cause: "It is " + c.State() + ".", Unserved: c.Name,
			Advice: fmt.Sprintf("It may be selling what is gone. Serve it or, if it was renamed or removed, run: aggregator retire -channel %s", c.Name),
		}
	case !c.IsUp():
		return Trouble{
			What: fmt.Sprintf("The channel %s gets no quantities.", c.Name), Cause: "It is " + c.State() + ".",
			Advice: "It may be selling what is gone. Check its settings and its own status page; quantities go out once it answers.",
		}
	case c.Refused+c.Warnings > 0:
		return Trouble{
			What:   fmt.Sprintf("The channel %s refuses %s, and warns of %d.", c.Name, cli.Count(c.Refused, "SKU"), c.Warnings),
			Advice: "Mend those listings in the shop; the channel's notes name them.",
		}
	}
	return Trouble{}
}

func (a Activity) trouble() Trouble {
	switch a.State {
	case StateFailing:
		return Trouble{
			What: fmt.Sprintf("The %s file of %s is failing.", a.Kind, a.Supplier), Cause: a.Text + ".", Run: a.Run,
			Advice: "Its offers stay as they were. Mend the file or the settings, and load it again.",
		}
	case StateFrozen:
		return Trouble{
			What:   fmt.Sprintf("The %s file of %s looks frozen: %s.", a.Kind, a.Supplier, a.Text),
			Advice: "Ask the supplier whether its export has stopped. If the file is always current, set live = true.",
		}
	}
	return Trouble{}
}

func (s SupplierStatus) trouble(wasTried bool) Trouble {
	switch {
	case s.Stale && s.Offers > 0:
		return Trouble{
			What:   fmt.Sprintf("The stock of %s is %s old, so none of it is on sale.", s.Name, Age(*s.StockAge)),
			Advice: "Load a newer file, or raise its max_stock_age.",
		}
	case s.Offers == 0 && !wasTried:
		return Trouble{What: s.Name + " has never been loaded.", Advice: "Load its feed, or give it a schedule."}
	}
	return Trouble{}
}
