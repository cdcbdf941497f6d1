name: ontrust alerts
on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 5 * * 1"

permissions: {}

jobs:
  ontrust:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
      actions: read # only in a private repository
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: OWNER/ontrust@COMMIT
        with:
          fail-on: none
