name: Search the teas
description: The results arrive a moment after the typing stops. No step has to wait for them.
url: /shop
tags: [smoke, search]
steps:
  - assert: { text: 8 teas }

  - type: { label: Search, value: herbal }
  - assert: { text: 2 teas }
  - assert: { role: button, name: Rooibos }
  - assert: { role: button, name: Earl Grey, visible: false }
  - assert: { url: { contains: q=herbal } }

  - fill: { label: Search, value: coffee }
  - assert: { text: No tea matches "coffee". }
