export PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
SUITE ?= bookworm

.PHONY: run test coverage transcripts lint wheel-check windows-check card rehearse virtual-pi virtual-pi-bench virtual-pi-build bench hearing phonemes voice released-lines art

run: .venv/.run ## start the box; flags go in ARGS
	@deploy/need.sh espeak-ng || echo "Going on without it: players' names will not be spoken."
	@$(BIN)/companion $(ARGS)

test: .venv/.dev
	@deploy/need.sh espeak-ng git systemd xvfb xdotool chromium chromium-driver
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

coverage: .venv/.dev ## branch coverage of family, games, host and table; .coveragerc has the floor
	@deploy/need.sh espeak-ng xvfb xdotool
	$(BIN)/coverage run -m pytest -q tests/games tests/host tests/table tests/transcripts \
		tests/household tests/more_games tests/devices/test_window.py \
		--ignore tests/host/test_random_play.py -k 'not five_hundred'
	$(BIN)/coverage report

transcripts: .venv/.dev ## rewrite tests/transcripts after a change to the script
	$(BIN)/python -m tests.transcripts.scenarios

lint: .venv/.dev
	@deploy/need.sh shellcheck
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 companion deploy/laptop.py
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin companion deploy/laptop.py
	$(BIN)/lint-imports
	shellcheck .ci/run deploy/companion deploy/*.sh deploy/*.command tests/deploy/*.sh \
		tests/virtual_pi/layers/*.sh tests/virtual_pi/guest/gpio-chip

wheel-check: .venv/.dev ## install HEAD from its git URL, outside the checkout, and play there
	@deploy/need.sh espeak-ng git
	tests/deploy/wheel.sh

windows-check: .venv/.dev ## install and play under Wine; it needs micromamba
	@deploy/need.sh wine wine64 xvfb xdotool espeak-ng git
	$(BIN)/python -m tests.windows.check $(ARGS)

card: .venv/.run ## fill build/card with all that a box with no network needs
	@deploy/need.sh git debian-archive-keyring
	deploy/make_card.sh build/card

rehearse: .venv/.run ## as root: install into a throwaway Debian, and boot it
	@deploy/need.sh debootstrap debian-archive-keyring systemd-container git
	tests/deploy/rehearse.sh $(SUITE)

virtual-pi: virtual-pi-build ## as root: boot the installed box on real drivers, and play
	$(BIN)/pytest -v tests/virtual_pi/scenarios $(ARGS)

virtual-pi-bench: virtual-pi-build
	$(BIN)/python -m tests.virtual_pi.bench $(ARGS)

virtual-pi-build: .venv/.dev
	@deploy/need.sh git mmdebstrap debian-archive-keyring qemu-user-static qemu-system-arm \
		gcc-aarch64-linux-gnu libc6-dev-arm64-cross swig kmod cpio xz-utils \
		e2fsprogs dosfstools mtools device-tree-compiler
	$(BIN)/python -m tests.virtual_pi.build

bench: .venv/.dev
	@deploy/need.sh espeak-ng
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.page
	$(BIN)/python -m tests.benchmarks.first_evening
	$(BIN)/python -m tests.benchmarks.talk
	$(BIN)/python -m tests.benchmarks.month
	$(BIN)/python -m tests.benchmarks.career
	$(BIN)/python -m tests.benchmarks.box_thief

hearing: .venv/.hearing ## put the clips through a speech recogniser
	@deploy/need.sh espeak-ng
	$(BIN)/python -m tests.benchmarks.hearing $(ARGS)

phonemes: .venv/.dev ## print the shipped sentences' phonemes; ARGS=--new for those with no clip
	@deploy/need.sh espeak-ng
	@$(BIN)/python -m tests.voice.shipped_phonemes $(ARGS)

voice: .venv/.studio ## record the shipped lines that have changed
	@deploy/need.sh espeak-ng
	$(BIN)/companion render-voice --shipped $(ARGS)

released-lines: .venv/.dev ## add the script of the commit RELEASE to config/released-lines.txt
	@git cat-file -e '$(or $(RELEASE),$(error name a commit: make released-lines RELEASE=HEAD)):config/lines'
	git archive -9 -o tests/released/$$(git rev-parse --short=7 '$(RELEASE)').zip '$(RELEASE):config/lines'
	$(BIN)/python -m tests.released.record

art: .venv/.kit ## make the effects, the wiring picture, docs/kit and the README's recordings again
	$(BIN)/python sounds/generate.py
	$(BIN)/python deploy/draw_wiring.py
	$(BIN)/python -m deploy.kit
	$(BIN)/python -m tests.demo

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	@deploy/need.sh python3-venv
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	@touch $@

.venv/.dev .venv/.studio .venv/.hearing .venv/.kit: .venv/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[$*]'
	@touch $@
