package main

import (
	"context"
	"fmt"
	"io"

	"github.com/partmatch/partmatch/match"
	"github.com/partmatch/partmatch/match/report"
)

func writeReview(ctx context.Context, w, log io.Writer, catalog *match.Catalog) error {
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
	return report.WriteReview(w, catalog, causes, single)
}
