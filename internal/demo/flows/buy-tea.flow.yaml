name: Buy a tea
description: The whole way from the search to the order number.
url: /shop
tags: [smoke, checkout]
vars:
  item: Green tea
  password: { secret: true, default: steep-4-minutes }
steps:
  - fill: { label: Search, value: "${item}" }
  - key: Enter
  - click: { role: button, name: Add, within: { role: row, text: { contains: "${item}" } } }
  - assert: { testid: cart-count, hasText: "1" }
  - click: Cart
  - click: Checkout

  - fill: { label: Email, value: demo@example.test }
    note: The shop asks for a sign-in first, then goes on to the checkout.
  - fill: { label: Password, value: "${password}" }
  - click: Sign in

  - fill: { label: Full name, value: Demo Customer }
  - fill: { label: Street and number, value: 1 Example Street }
  - fill: { label: Postcode, value: "01067" }
  - fill: { label: City, value: Dresden }
  - select: { label: Country, option: Germany }
  - check: { label: Express }
  - check: { label: Wrap as a gift }
  - click: Place order

  - assert: { url: /thanks }
  - assert: { css: .order-id, hasText: { matches: '^A-\d+$' } }
  - assert: { text: Express delivery }
  - assert: { text: Gift wrap }
