SHELL := bash
export PATH := $(CURDIR)/.tools/bin:$(PATH)

ENSURE := scripts/ensure-tools
BIOME := web/node_modules/.bin/biome
# Tests drive real browsers: few packages at once, and no cached results, since Go cannot tell that a browser changed.
GO_TEST := CGO_ENABLED=1 go test -race -p 2 -count 1 -timeout 30m

.NOTPARALLEL:
.PHONY: help build demo bundle reference fmt lint cross test test-full cover bench bench-heal bench-explore soak

help: ## List the targets. Each installs the tools that it lacks
	@sed -n 's/^\([a-z-]*\):.*## /\1 /p' Makefile | while read -r name text; do printf '%-11s%s\n' $$name "$$text"; done

build: ## Build bin/waymark
	@$(ENSURE) certificates
	CGO_ENABLED=0 go build -o bin/ ./cmd/waymark

demo: build ## Run the example flows on the demo shop
	@$(ENSURE) browser
	bin/waymark demo

bundle: ## Rebuild the committed bundles from web/
	@$(ENSURE) web-packages
	cd web && npm run --silent build

reference: ## Rewrite docs/reference.md from the definitions of the actions
	go test ./internal/reference -run ThePageIsFresh -update

fmt: ## Format the code
	@$(ENSURE) web-packages golangci-lint
	golangci-lint fmt
	$(BIOME) check --write --linter-enabled=false

lint: ## Run the linters and the type check, and check that the bundles are fresh
	@$(ENSURE) web-packages golangci-lint
	$(BIOME) check --error-on-warnings
	cd web && npm run --silent typecheck
	scripts/check-bundles
	golangci-lint run

cross: ## Compile and vet for Linux, macOS and Windows
	@$(ENSURE) certificates
	export CGO_ENABLED=0 GOOS; for GOOS in linux darwin windows; do go build ./... && go vet -tags full ./... || exit; done

test: lint cross ## Run every check, and the tests with the race detector
	@$(ENSURE) c-compiler browser headed-browser bench-packages
	$(GO_TEST) ./...

test-full: lint cross ## The same, with the slow tests tagged "full"
	@$(ENSURE) c-compiler browser headed-browser bench-packages
	$(GO_TEST) -tags full ./...

cover: ## Print the statement coverage of the engine, action and flow packages
	@$(ENSURE) browser
	scripts/coverage

bench: build ## Compare Waymark with Playwright Test. Takes BENCH_FLAGS
	@$(ENSURE) browser bench-packages
	go run ./bench $(BENCH_FLAGS)

bench-heal: build ## Measure healing on real redesigns, and its cost. Takes HEAL_FLAGS
	@$(ENSURE) browser
	go run ./bench/heal $(HEAL_FLAGS)

bench-explore: build ## Measure exploring, beside Crawljax (needs Java, Maven and chromedriver). Takes EXPLORE_FLAGS
	@$(ENSURE) browser
	go run ./bench/explore $(EXPLORE_FLAGS)

soak: build ## Repeat flows under load, to find flakes. Takes SOAK_FLAGS
	@$(ENSURE) browser
	go run ./bench/soak $(SOAK_FLAGS)
