name: Manage a to-do list
url: /examples/react/
steps:
  - fill: {placeholder: "What needs to be done?", value: Buy milk}
  - key: Enter
  - fill: {placeholder: "What needs to be done?", value: Water the plants}
  - key: Enter
  - fill: {placeholder: "What needs to be done?", value: Pay the rent}
  - key: Enter
  - assert: {css: "#todo-count", hasText: 3 items left}
  - check: {role: checkbox, within: {role: listitem, text: {contains: Buy milk}}}
  - assert: {css: "#todo-count", hasText: 2 items left}
  - dblclick: {text: Pay the rent}
  - fill: {role: textbox, within: {css: "#todo-list"}, value: Pay the bills}
  - key: Enter
  - assert: {text: Pay the bills}
  - click: {role: link, name: Completed}
  - assert: {role: listitem, within: {css: "#todo-list"}, hasCount: 1}
  - click: {role: button, name: {contains: Clear completed}}
  - click: {role: link, name: All}
  - assert: {text: Water the plants}
