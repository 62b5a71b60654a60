# Reads the output of "go test -bench", and sets each benchmark's best time beside its baseline's.
/^cpu:/ && !cpu++
/^Benchmark.*ns\/op/ {
	sub(/-[0-9]+$/, "", $1)
	if (!($1 in best)) order[n++] = $1
	if (!($1 in best) || $3 < best[$1]) best[$1] = $3
}
END {
	for (i = 0; i < n; i++) {
		baseline = order[i]
		sub(/\/.*/, "/baseline", baseline)
		printf "%-28s %14.1f ns", order[i], best[order[i]]
		if (baseline in best && baseline != order[i]) printf "  %6.1fx the baseline's speed", best[baseline] / best[order[i]]
		print ""
	}
}
