name: Show mocked tickets
steps:
  - mock: {url: /api/tickets, json: [{id: "7", subject: Printer is jammed, state: Open}, {id: "8", subject: Lost badge, state: Open}]}
  - navigate: /tickets.html
  - assert: {role: status, hasText: 2 tickets}
  - mock: {url: /api/tickets/7, json: {id: "7", subject: Printer is jammed, state: Closed}}
  - click: {role: link, name: Printer is jammed}
  - assert: {testid: state, hasText: Closed}
  - mock: {url: /api/tickets/7/comments, json: {text: Held for review}}
  - fill: {label: Reply, value: Try the other tray}
  - click: {role: button, name: Send}
  - assert: {role: listitem, hasText: Held for review}
