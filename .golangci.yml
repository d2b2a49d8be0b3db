version: "2"

run:
  build-tags: [full]
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - misspell # With no locale, both British and American spelling pass.
    - modernize
    - nilerr
    - nilnesserr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    thelper:
      test:
        begin: false # Scenarios in a table are not helpers: a failure should name their own line.
  exclusions:
    presets:
      - comments # A name that explains itself needs no comment.
      - std-error-handling # Close, Flush and printing.

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/waymark/waymark]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
