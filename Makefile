MVN := ./mvnw --batch-mode --no-transfer-progress
PREFIX ?= $(HOME)/.local
TOOLS := tests/toolchain/install.sh
VERIFY = released=$$($(TOOLS) released) && $(MVN) -Ptype-checks "-Dapi.baseline=$$released/sdk.jar" clean verify
# The tests' own programs run on the class path that Maven writes to this file.
RUN := java -XX:TieredStopAtLevel=1 -cp "tests/target/test-classes:$$(cat tests/target/classpath.txt)"

.PHONY: help plugin package install demo test compat ci slow lint format schema bench class-list clean jdk tools programs built

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile | awk -F'|' '{ printf "  make %-11s %s\n", $$1, $$2 }'

plugin: jdk ## Build the plugin and the command into provider/target/plugin
	$(MVN) --quiet -pl sdk,provider -am -Dmaven.test.skip package

package: plugin ## Pack them as one archive for any machine with Java, and one with a runtime for this platform
	@provider/src/dist/package.sh provider/target/plugin provider/target

install: plugin ## Install them under PREFIX (~/.local), and the SDK in the local Maven repository
	$(MVN) --quiet -pl sdk -am -Dmaven.test.skip install
	@provider/target/plugin/install.sh "$(PREFIX)"

demo: export KUBESSA_OWN_PULUMI = 1
demo: ## Deploy an example to a throwaway cluster and report on its drift
	@echo "==> On two cores, the first run takes about 9 minutes, most of them to build Pulumi and kwok. Later runs take one."
	@$(MAKE) --no-print-directory programs
	@exec $(RUN) io.kubessa.e2e.demo.Demo target/demo

test: tools lint ## Check format, lint, types and the SDK's API, and run the unit and end-to-end tests
	$(VERIFY)

compat: tools ## Test against the official plugin (its first build takes a while)
	@$(TOOLS) official python >/dev/null
	$(MVN) -Dgroups=compat -DexcludedGroups= verify

ci: tools lint ## Both of these, in one build
	@$(TOOLS) official python >/dev/null
	$(VERIFY) -DexcludedGroups=slow

slow: tools ## Run the longest tests, which neither of these includes
	$(MVN) -Dgroups=slow -DexcludedGroups= verify

bench: programs ## Measure both plugins side by side; ROWS=pattern picks rows
	@$(TOOLS) official >/dev/null
	@exec $(RUN) io.kubessa.e2e.bench.Benchmark '$(ROWS)'

lint: jdk ## Check format and lint
	$(MVN) --quiet --non-recursive spotless:check checkstyle:check
	"$$($(TOOLS) shellcheck)/shellcheck" $$(git ls-files '*.sh') .ci/run

format: jdk ## Format the Java code
	$(MVN) --quiet --non-recursive spotless:apply

schema: tools ## Regenerate schema/generated from a real API server
	KUBESSA_UPDATE_SCHEMA=1 $(MVN) --quiet -Dtest=SchemaTest -Dsurefire.failIfNoSpecifiedTests=false verify

class-list: programs ## Record which classes the plugin's start-up archive holds
	@exec $(RUN) io.kubessa.e2e.bench.ClassList

clean: jdk ## Remove what was built
	$(MVN) --quiet clean

jdk:
	@javac -version 2>&1 | grep -Eq '^javac (1[7-9]|[2-9][0-9])' || \
	  { echo "error: Kubessa is built with a JDK 17 or later, and there is none on the PATH." >&2; exit 1; }

tools: jdk
	@$(TOOLS) kubernetes pulumi kwok helm >/dev/null

programs:
	@$(MAKE) --no-print-directory --jobs=2 tools built

built: jdk
	@echo "==> Building Kubessa"
	@$(MVN) --quiet -DskipTests package
