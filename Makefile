AGGREGATOR := examples/aggregator
MODULES := . match/postgres examples/catalog $(AGGREGATOR)
FEEDS ?= $(patsubst %,testdata/feeds/%.csv,northgate eastline webparts)
# Set BENCHFLAGS=-short to run each benchmark on a hundredth of the rows.
BENCH = -run '^$$' -timeout 60m $(BENCHFLAGS)
FUZZTIME ?= 30s
# How many of the aggregator's tests run at once.
AT_ONCE ?= 8

.PHONY: test race test-aggregator test-library catalog demo lint fuzz api bench bench-load bench-stock profile

# The two lanes run side by side, since the aggregator's tests often wait.
test:
	$(MAKE) -j2 --no-print-directory test-aggregator test-library

race:
	$(MAKE) --no-print-directory test-library test-aggregator TESTFLAGS=-race AT_ONCE=5

# With the command's profile, every package would be compiled a second time. And most tests have so little in memory
# that the collector would run all the time.
test-aggregator test-library: export GOFLAGS += -pgo=off
test-aggregator test-library: export GOGC ?= 400

test-aggregator:
	go test -C $(AGGREGATOR) $(TESTFLAGS) -parallel $(AT_ONCE) -timeout 30m ./...

test-library:
	go test -C match/postgres $(TESTFLAGS) ./...
	go test -C examples/catalog $(TESTFLAGS) ./...
	go test $(TESTFLAGS) ./...

catalog:
	go build -C examples/catalog -o $(CURDIR)/.cache/ .
	.cache/catalog $(FEEDS)

demo:
	go build -C $(AGGREGATOR) -o $(CURDIR)/.cache/ . ./demo
	.cache/demo -aggregator .cache/aggregator -feeds testdata/feeds

lint:
	for module in $(MODULES); do (cd $$module && go build ./... && go vet ./... && golangci-lint run ./...) || exit; done
	actionlint

fuzz:
	.ci/fuzz $(FUZZTIME)

api:
	.ci/api

bench:
	@mkdir -p .cache
	(for round in 1 2 3 4 5 6 7; do go test $(BENCH) -bench . -p 1 ./gtin ./normalize ./feed && go test $(BENCH) -bench Merge ./match || exit; done) >.cache/bench.txt || { cat .cache/bench.txt; false; }
	@awk -f .ci/ratios.awk .cache/bench.txt
	go test $(BENCH) -bench . -skip 'Merge|Profile' -benchtime 1x -p 1 ./feed/source ./match ./match/report ./examples/partmatch

bench-load:
	go test -C $(AGGREGATOR) $(BENCH) -bench 'Load|Catalog' -benchtime 1x

bench-stock:
	go test -C $(AGGREGATOR) $(BENCH) -bench Stock -benchtime 1x

# go build optimizes the command by this profile.
profile:
	go test $(BENCH) -bench Profile -benchtime 1x -pgo=off -trimpath ./examples/partmatch -args -profile=default.pgo
