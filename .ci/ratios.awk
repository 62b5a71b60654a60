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
	if ($NF == "allocs/op") allocations[$1] = $(NF - 1)
	ratios[$1, rounds[$1]] = baseline / $3
}
END {
	for (i = 0; i < n; i++) {
		name = order[i]
		printf "%-34s %14.1f ns", name, median(times, name, rounds[name])
		ratio = median(ratios, name, rounds[name])
		if (name !~ /\/baseline$/ && ratio >= 1) printf "  %6.1fx the baseline's speed", ratio
		if (name !~ /\/baseline$/ && ratio < 1) printf "  %6.1fx the baseline's time", 1 / ratio
		if (name in allocations) printf ", %d allocations", allocations[name]
		print ""
	}
}
