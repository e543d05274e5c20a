name: Lean obligations
description: Say what a change to a Lean 4 project proves and breaks, guard its statements, and write its progress pages.
branding:
  icon: check-circle
  color: green

inputs:
  directory:
    description: The project's folder, from the top of the repository.
    default: "."
  approve:
    description: Whether a maintainer approves the pull request's changed statements and loosened settings.
    default: "false"
  recheck:
    description: Whether to replay all modules through the kernel. The changed ones always are.
    default: "false"
  requirements:
    description: A pip requirements file with the packages that the witnesses import.
    default: ""
  site:
    description: A folder to write the pages and badges into. None are written without it.
    default: ""
  comment:
    description: Whether to keep one comment on the pull request current.
    default: "false"
  issues:
    description: On the default branch, `read` reads claims and `write` also keeps one issue per ready task.
    default: none
  token:
    description: The token for the comment and the issues.
    default: ${{ github.token }}
  python-version:
    description: The Python to set up, 3.11 or later. Empty uses the runner's own `python3`.
    default: "3.11"

outputs:
  passed:
    description: Whether the check passed, `true` or `false`.
    value: ${{ steps.report.outputs.passed }}
  needs-approval:
    description: Whether `approve` would clear some error, `true` or `false`.
    value: ${{ steps.report.outputs.needs-approval }}
  proved:
    description: How many nodes are proved.
    value: ${{ steps.report.outputs.proved }}
  total:
    description: How many nodes there are to prove.
    value: ${{ steps.report.outputs.total }}
  newly-proved:
    description: How many the change proves. Empty where there is nothing to compare with.
    value: ${{ steps.report.outputs.newly-proved }}
  regressed:
    description: How many the change sets back. Empty where there is nothing to compare with.
    value: ${{ steps.report.outputs.regressed }}
  status-file:
    description: The path of a file that holds `obligations status --json`.
    value: ${{ steps.report.outputs.status-file }}
  site:
    description: The path of the pages, if they were written.
    value: ${{ steps.report.outputs.site }}

runs:
  using: composite
  steps:
    - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      id: python
      if: ${{ inputs.python-version != '' }}
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - name: Install obligations
      id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path || 'python3' }}
        IS_SET_UP: ${{ steps.python.outputs.python-path != '' }}
        PROGRAMS: ${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}
        REQUIREMENTS: ${{ inputs.requirements }}
      run: |
        # The job's environment is left as it is, and in a container this Python finds its library only when told.
        if [ "$IS_SET_UP" = true ]; then
          export LD_LIBRARY_PATH="${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        echo "libraries=${LD_LIBRARY_PATH:-}" >> "$GITHUB_OUTPUT"
        venv="$RUNNER_TEMP/obligations-venv"
        "$PYTHON" -I -m venv "$venv"
        "$venv/$PROGRAMS/python" -I -m pip install --quiet --disable-pip-version-check \
          "$GITHUB_ACTION_PATH" ${REQUIREMENTS:+--requirement "$REQUIREMENTS"}
        echo "command=$venv/$PROGRAMS/obligations" >> "$GITHUB_OUTPUT"

    - uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      id: cache
      with:
        path: ${{ runner.temp }}/obligations-state
        key: obligations-${{ runner.os }}-(${{ inputs.directory }})-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: obligations-${{ runner.os }}-(${{ inputs.directory }})-

    # This step runs the project's own code, so it gets no token.
    - name: Build and run the witnesses
      id: build
      shell: bash
      env:
        COMMAND: ${{ steps.install.outputs.command }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        OBLIGATIONS_DIRECTORY: ${{ inputs.directory }}
        OBLIGATIONS_RECHECK: ${{ inputs.recheck }}
      run: '"$COMMAND" action build 2>&1'

    - name: Check and report
      id: report
      if: ${{ !cancelled() && steps.install.outcome == 'success' }}
      shell: bash
      env:
        COMMAND: ${{ steps.install.outputs.command }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        OBLIGATIONS_BUILD_OUTCOME: ${{ steps.build.outcome }}
        OBLIGATIONS_BUILD_FAULT: ${{ steps.build.outputs.fault }}
        OBLIGATIONS_DIRECTORY: ${{ inputs.directory }}
        OBLIGATIONS_APPROVE: ${{ inputs.approve }}
        OBLIGATIONS_SITE: ${{ inputs.site }}
        OBLIGATIONS_COMMENT: ${{ inputs.comment }}
        OBLIGATIONS_ISSUES: ${{ inputs.issues }}
        OBLIGATIONS_TOKEN: ${{ inputs.token }}
      run: '"$COMMAND" action report 2>&1'

    # A pull request saves nothing, or one of its pushes could plant evidence for the next.
    - uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      if: ${{ !cancelled() && steps.build.outcome == 'success' && !github.event.pull_request }}
      with:
        path: ${{ runner.temp }}/obligations-state
        key: ${{ steps.cache.outputs.cache-primary-key }}
