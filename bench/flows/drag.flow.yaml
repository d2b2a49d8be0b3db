name: Move cards and set a priority
url: /board.html
steps:
  - drag: {from: {text: Fix the export}, to: {role: list, name: Doing}}
  - assert: {role: list, name: Doing, hasText: Fix the export}
  - drag: {from: {text: Write the notes}, to: {role: list, name: Done}}
  - assert: {role: list, name: Done, hasText: Write the notes}
  - drag: {from: {role: slider}, to: {text: High}}
  - assert: {role: status, hasText: "Priority: High"}
  - drag: {from: {role: slider}, to: {text: Medium}}
  - assert: {role: status, hasText: "Priority: Medium"}
