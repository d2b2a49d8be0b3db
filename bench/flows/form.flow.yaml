name: Open an account
url: /form.html
steps:
  - assert: {role: heading, name: Open an account}
  - click: {role: button, name: Review}
  - assert: {role: alert, hasText: 3 fields need your attention}
  - fill: {label: Company, value: Example Ltd}
  - fill: {label: Email, value: office@example.test}
  - fill: {label: Phone, value: "555 0100"}
  - fill: {label: Street, value: 1 Harbour Road}
  - fill: {label: City, value: Lisbon}
  - fill: {label: Postcode, value: "1100-148"}
  - select: {label: Country, option: Portugal}
  - check: {label: Team}
  - click: {role: button, name: Add a seat}
  - click: {role: button, name: Add a seat}
  - assert: {testid: seats, hasText: "3"}
  - fill: {label: Notes, value: Invoice us quarterly}
  - uncheck: {label: Send me the newsletter}
  - check: {label: I accept the terms}
  - click: {role: button, name: Review}
  - assert: {role: heading, name: Check your details}
  - click: {role: button, name: Back}
  - assert: {label: City, hasValue: Lisbon}
  - fill: {label: City, value: Porto}
  - click: {role: button, name: Review}
  - assert: {testid: summary, hasText: "Example Ltd, Porto, Portugal: Team plan, 3 seats"}
  - click: {role: button, name: Confirm}
  - assert: {role: status, hasText: We sent a link to office@example.test}
