# Reads several rounds of "go test -bench". It gives each benchmark's median time, and the median
# of its ratios to the baseline that ran just before it.
function median(values, name, count,    i, j, below) {
	for (i = 1; i <= count; i++) {
		below = 0
		for (j = 1; j <= count; j++) below += values[name, j] < values[name, i] || values[name, j] == values[name, i] && j < i
		if (below == int(count / 2)) return values[name, i]
	}
}
/^cpu:/ && !cpu++
/^Benchmark.*ns\/op/ {
	sub(/-[0-9]+$/, "", $1)
	if (!rounds[$1]++) order[n++] = $1
	if ($1 ~ /\/baseline$/) baseline = $3
	times[$1, rounds[$1]] = $3 + 0
	ratios[$1, rounds[$1]] = baseline / $3
}
END {
	for (i = 0; i < n; i++) {
		name = order[i]
		printf "%-28s %14.1f ns", name, median(times, name, rounds[name])
		if (name !~ /\/baseline$/) printf "  %6.1fx the baseline's speed", median(ratios, name, rounds[name])
		print ""
	}
}
