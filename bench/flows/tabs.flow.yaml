name: Answer a ticket in a tab
url: /inbox.html
steps:
  - fill: {label: Note, value: Ask about the export}
  - click: {role: link, name: Export is empty}
  - switchTab: newest
  - assert: {role: heading, name: Export is empty}
  - fill: {label: Reply, value: Fixed in the next release}
  - click: {role: button, name: Send}
  - assert: {role: listitem, hasText: Fixed in the next release}
  - closeTab: {}
  - assert: {label: Note, hasValue: Ask about the export}
