name: Obligations

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: Check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      issues: read # for claims; `write` here and below keeps one issue per ready task
      pull-requests: write # for the comment
    outputs:
      publish: ${{ steps.pages.outcome == 'success' }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # the base's lock, and the history chart
          persist-credentials: false
      - uses: leanprover/lean-action@50fcf42d2e460296f1a34b402e990d1b24f8b596 # v1.6.0
        with:
          lake-package-directory: obligations/lean
          auto-config: false
          build: true
      # zizmor would have `$/` here, which actionlint rejects.
      - uses: ./ # zizmor: ignore[self-repository]
        id: obligations
        if: ${{ !cancelled() }} # a failed build gets its report too
        with:
          # Only the run that adding the label starts is approved, so a later push needs the label anew.
          approve: ${{ github.event.action == 'labeled' && github.event.label.name == 'statements-approved' }}
          comment: true
          issues: read
          site: ${{ runner.temp }}/site
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        id: pages
        if: ${{ !cancelled() && steps.obligations.outputs.site && github.ref_name == github.event.repository.default_branch }}
        with:
          path: ${{ steps.obligations.outputs.site }}

  deploy:
    name: Deploy the pages
    needs: check
    if: ${{ !cancelled() && needs.check.outputs.publish == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write # to deploy
      id-token: write # to show Pages where the deployment comes from
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
        id: deployment
