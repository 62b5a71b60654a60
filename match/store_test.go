package match_test

import (
	"testing"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/storetest"
)

func TestTheMemoryStoreConforms(t *testing.T) {
	storetest.Run(t, func(*testing.T) match.Store { return match.NewMemoryStore() })
}
