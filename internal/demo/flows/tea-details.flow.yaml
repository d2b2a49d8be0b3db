name: Add a tea from its details
description: An animated dialog opens, and a toast confirms the addition.
url: /shop
tags: [cart]
steps:
  - click: Jasmine pearls
  - assert: { text: 3 minutes, within: { role: dialog, name: Jasmine pearls } }
  - fill: { label: Quantity, value: "3" }
  - click: Add to cart

  - assert: { text: Jasmine pearls is in your cart. }
  - assert: { role: dialog, visible: false }
  - assert: { testid: cart-count, hasText: "3" }
