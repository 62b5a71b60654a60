package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/partmatch/partmatch/examples/internal/cli"
	"github.com/partmatch/partmatch/feed"
	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

func writeReview(ctx context.Context, w, log io.Writer, catalog *match.Catalog, format report.Format) error {
	queue, err := catalog.Review(ctx)
	if err != nil {
		return err
	}
	causes, single := catalog.GroupByCause(queue)
	var questions []string
	for _, cause := range causes {
		questions = append(questions, fmt.Sprintf("%d pairs: %s", len(cause.Pairs), cause.Question))
	}
	fmt.Fprintf(log, "%d pairs to review\n", len(queue))
	if len(causes) > 0 {
		fmt.Fprintf(log, "%d of them come down to %d questions; where the answer is yes, add the rule column to your -rules file\n", len(queue)-len(single), len(causes))
		listSome(log, questions, "")
	}
	return report.Write(w, format, report.Review(catalog, causes, single))
}

// checkReviewFile refuses to write over decisions that are typed there, and nowhere else.
func (m *matchRun) checkReviewFile() error {
	if m.review == nil {
		return nil
	}
	typed, err := decisionsTypedIn(*m.review, "-review")
	if err != nil {
		return err
	}
	type verdict struct {
		pair string
		same bool
	}
	isKept := map[verdict]bool{}
	for _, d := range m.opts.Decisions {
		isKept[verdict{strings.ToLower(d.PairID()), d.Same}] = true
	}
	for _, d := range typed {
		if !isKept[verdict{strings.ToLower(d.PairID()), d.Same}] {
			return fmt.Errorf("%s: line %d has a decision, which a new queue would erase; copy it to your -decisions file, or name another -review file",
				*m.review, d.Line)
		}
	}
	return nil
}

// decisionsTypedIn reads the file that a flag names to be written over. One that is not there,
// or is no list of pairs, has none.
func decisionsTypedIn(name, flagName string) ([]match.Decision, error) {
	if !sameFile(name, name) {
		return nil, nil
	}
	typed, err := cli.ReadFile(name, report.ReadDecisions)
	switch {
	case errors.Is(err, feed.ErrHeader):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%w; it may have decisions, so name another %s file", err, flagName)
	}
	return typed, nil
}

func formatOf(name string) report.Format {
	if strings.EqualFold(filepath.Ext(name), ".xlsx") {
		return report.XLSX
	}
	return report.CSV
}
