version: 2

project_name: ontrust

before:
  hooks:
    - mkdir -p .cache/completions
    - sh -c 'for shell in bash zsh fish powershell; do go run ./cmd/ontrust completion "$shell" > ".cache/completions/ontrust.$shell"; done'

builds:
  - main: ./cmd/ontrust
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/ontrust/ontrust/internal/version.release={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs/*.md
      - schemas/*.json
      - src: .cache/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

changelog:
  use: git
