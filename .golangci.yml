version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1005] # the default, and math.Pow may square
  exclusions:
    rules:
      - linters: [unused] # it does not see the methods that package opaque reaches through an embedded box
        text: (field|type) \w+Box is unused
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/squall/squall]
