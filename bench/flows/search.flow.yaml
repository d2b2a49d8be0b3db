name: Order supplies
url: /search.html
steps:
  - assert: {role: heading, name: Order supplies}
  - fill: {label: Search, value: tea}
  - assert: {role: listitem, hasCount: 3}
  - click: {role: button, name: Green tea}
  - assert: {role: dialog, name: Green tea}
  - fill: {label: Quantity, value: "2"}
  - click: {role: button, name: Add to basket}
  - assert: {testid: basket, hasText: "2"}
  - fill: {label: Company, value: Example Ltd}
  - fill: {label: Email, value: office@example.test}
  - fill: {label: Street, value: 1 Harbour Road}
  - fill: {label: City, value: Lisbon}
  - fill: {label: Postcode, value: "1100-148"}
  - select: {label: Shipping, option: Express}
  - check: {label: I accept the terms}
  - assert: {label: I accept the terms, checked: true}
  - click: {role: button, name: Place order}
  - assert: {role: dialog, name: Confirm your order}
  - assert: {testid: summary, hasText: "2 items to Lisbon by Express"}
  - click: {role: button, name: Confirm}
  - assert: {role: status, hasText: Order placed}
  - assert: {testid: basket, hasText: "0"}
