# The Python package, installed as a user would, and the GS1 table against a published one.

PYTHON_VENV := .build/python-venv

.PHONY: test-python

test-python: build $(PYTHON_VENV)/installed
	@$(NEED) zint
	$(PYTHON_VENV)/bin/python -B -m pytest --quiet python/tests --bridged=$(BRIDGED)
	$(PYTHON_VENV)/bin/python -B -m pytest --quiet Tests/System/GS1 --bridged=$(BRIDGED)

$(PYTHON_VENV)/installed: python/tests/requirements.txt python/pyproject.toml $(wildcard python/bridged/*.*)
	@$(NEED) python3-venv
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $< ./python
	@touch $@
