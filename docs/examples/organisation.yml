# Scans every repository of an organisation. See ../many-repositories.md.
name: ontrust organisation scan

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions: {}

jobs:
  list:
    runs-on: ubuntu-latest
    outputs:
      repositories: ${{ steps.list.outputs.repositories }}
    steps:
      # Listed once, so that every shard splits the same list. Empty repositories have nothing to scan.
      - id: list
        shell: bash
        env:
          GH_TOKEN: ${{ secrets.ORGANISATION_READ_TOKEN }}
        run: |
          names=$(gh api --paginate "orgs/$GITHUB_REPOSITORY_OWNER/repos?per_page=100" \
            --jq '.[] | select((.archived | not) and .size > 0) | .name' | paste -s -d ' ' -)
          echo "repositories=$names" >> "$GITHUB_OUTPUT"

  scan:
    needs: list
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: OWNER/ontrust
          ref: main # Pin this to a commit that you have reviewed.
          persist-credentials: false
      - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
        with:
          go-version-file: go.mod
      - run: go build -o "$RUNNER_TEMP/ontrust" ./cmd/ontrust
      - name: Scan this shard
        shell: bash
        env:
          GH_TOKEN: ${{ secrets.ORGANISATION_READ_TOKEN }}
          REPOSITORIES: ${{ needs.list.outputs.repositories }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # The report goes to files: text from a scanned repository must not reach the log as a workflow command.
        run: |
          status=0
          tr ' ' '\n' <<< "$REPOSITORIES" | sed "s|^|$GITHUB_SERVER_URL/$GITHUB_REPOSITORY_OWNER/|" |
            "$RUNNER_TEMP/ontrust" scan --targets - --shard "$SHARD" --jobs 8 --format json \
              > "$RUNNER_TEMP/results.jsonl" 2> "$RUNNER_TEMP/summary.txt" || status=$?
          sed 's/^/    /' "$RUNNER_TEMP/summary.txt" >> "$GITHUB_STEP_SUMMARY"
          exit "$status"
