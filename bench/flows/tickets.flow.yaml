name: Answer a ticket
url: /sign-in.html
steps:
  - fill: {label: Email, value: support@example.test}
  - fill: {label: Password, value: not-a-secret}
  - click: {role: button, name: Sign in}
  - assert: {role: heading, name: Tickets}
  - assert: {role: status, hasText: 6 tickets}
  - select: {label: State, option: Open}
  - assert: {role: status, hasText: 4 tickets}
  - click: {role: link, name: Export is empty}
  - assert: {role: heading, name: Export is empty}
  - assert: {testid: state, hasText: "Open"}
  - fill: {label: Reply, value: Fixed in the next release}
  - click: {role: button, name: Send}
  - assert: {role: listitem, hasText: Fixed in the next release}
  - assert: {label: Reply, hasValue: ""}
  - click: {role: link, name: All tickets}
  - assert: {url: /tickets.html}
  - click: {role: link, name: Invoice is missing}
  - assert: {testid: state, hasText: "Closed"}
