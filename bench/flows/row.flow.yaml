# For the data measure, which has no counterpart in Playwright.
name: Enter a row
url: /inbox.html
vars:
  note: {required: true}
steps:
  - fill: {label: Note, value: "${note}"}
  - assert: {label: Note, hasValue: "${note}"}
