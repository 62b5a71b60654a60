AGGREGATOR := examples/aggregator
MODULES := . match/postgres examples/catalog $(AGGREGATOR)
FEEDS ?= $(patsubst %,testdata/feeds/%.csv,northgate eastline webparts)
# Set BENCHFLAGS=-short to run each benchmark on a hundredth of the rows.
BENCH = -run '^$$' -timeout 60m $(BENCHFLAGS)
FUZZTIME ?= 30s

.PHONY: test catalog demo lint fuzz api bench bench-load bench-stock

test:
	go test -race ./...
	go test -run Alloc ./...
	go test -C match/postgres -race ./...
	go test -C examples/catalog -race ./...
	go test -C $(AGGREGATOR) -race -parallel 4 -timeout 30m ./...

catalog:
	go build -C examples/catalog -o $(CURDIR)/.cache/ .
	.cache/catalog $(FEEDS)

demo:
	go build -C $(AGGREGATOR) -o $(CURDIR)/.cache/ . ./demo
	.cache/demo -aggregator .cache/aggregator -feeds testdata/feeds

lint:
	for module in $(MODULES); do (cd $$module && go build ./... && go vet ./... && golangci-lint run ./...) || exit; done

fuzz:
	.ci/fuzz $(FUZZTIME)

api:
	.ci/api

bench:
	@mkdir -p .cache
	(for round in 1 2 3 4 5 6 7; do go test $(BENCH) -bench . -p 1 ./gtin ./normalize ./feed && go test $(BENCH) -bench Merge ./match || exit; done) >.cache/bench.txt || { cat .cache/bench.txt; false; }
	@awk -f .ci/ratios.awk .cache/bench.txt
	go test $(BENCH) -bench . -skip Merge -benchtime 1x -p 1 ./feed/source ./match ./match/report ./examples/partmatch

bench-load:
	go test -C $(AGGREGATOR) $(BENCH) -bench 'Load|Catalog' -benchtime 1x

bench-stock:
	go test -C $(AGGREGATOR) $(BENCH) -bench Stock -benchtime 1x
