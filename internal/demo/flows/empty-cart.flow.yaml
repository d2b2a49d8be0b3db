name: Empty the cart
description: The browser's own confirm dialog is first dismissed, then accepted.
url: /shop
tags: [cart]
steps:
  - click: { role: button, name: Add, within: { role: row, text: { contains: Earl Grey } } }
  - click: { role: button, name: Add, within: { role: row, text: { contains: Rooibos } } }
  - assert: { testid: cart-count, hasText: "2" }
  - click: Cart

  - click: Empty cart
    dialog: dismiss
  - assert: { testid: total, hasText: €10.70 }

  - click: Empty cart
    dialog: accept
  - assert: { text: Your cart is empty. }
  - assert: { testid: cart-count, hasText: "0" }
