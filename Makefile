# A thin front for Meson. Each target first installs the Debian packages that it lacks.
BUILD ?= build
PREFIX ?= /usr/local
# Debian's interpreter, which sees the python3-* packages.
PYTHON ?= /usr/bin/python3
export WEIR_BUILD := $(abspath $(BUILD))
# Root, in another user's checkout.
ifeq ($(shell [ "$$(id -u)" = 0 ] && [ ! -O . ] && echo yes),yes)
SHELL := scripts/root-shell
endif

.PHONY: all demo quick test soak test-kernels test-debian13 fuzz lint bench install install-strace-link uninstall deb clean

all:
	@scripts/install-packages build
	@test -f $(BUILD)/build.ninja || meson setup $(BUILD) $(MESON_FLAGS)
	@ninja -C $(BUILD)

demo: all
	@scripts/demo $(BUILD)/weir

test:
	@scripts/install-packages build test
	@$(MAKE) --no-print-directory all
	@meson setup --reconfigure $(BUILD) >/dev/null
	@ninja -C $(BUILD) unit-tests
	$(PYTHON) -m pytest -q -n auto --maxprocesses=4 --dist=loadfile $(TESTS)

quick:
	@$(MAKE) --no-print-directory test TESTS="$(shell grep ^tests tests/quick)"

# The tests of load and faults at their full length: about 40 minutes.
soak: all
	@scripts/install-packages test kernels
	WEIR_TEST_SOAK=1 $(PYTHON) scripts/test_kernels.py 6.1 --tests 'tests/e2e/test_faults.py -k "offline or continued"'
	WEIR_TEST_SOAK=1 $(PYTHON) -m pytest -q --timeout=900 tests/e2e/test_load.py tests/e2e/test_faults.py \
		tests/e2e/test_limits.py tests/e2e/test_every_function.py

test-kernels: all
	@scripts/install-packages test kernels scopes
	$(PYTHON) scripts/test_kernels.py $(KERNELS)

test-debian13:
	@scripts/install-packages debian13
	$(PYTHON) scripts/test_debian13.py

fuzz:
	@scripts/install-packages build fuzz
	scripts/fuzz $(TARGETS)

lint:
	@scripts/install-packages build test lint
	@$(MAKE) --no-print-directory all
	scripts/lint $(FILES)

bench: all
	@scripts/install-packages bench
	$(PYTHON) bench/run.py $(BENCHMARKS)

install: all
	@packaging/install add $(BUILD) "$(PREFIX)"

install-strace-link:
	@packaging/install link $(BUILD) "$(PREFIX)"

uninstall: all
	@packaging/install remove $(BUILD) "$(PREFIX)"

deb: all
	packaging/build-deb $(BUILD)

clean:
	rm -rf $(BUILD)
