name: Refuse an incomplete address
description: A script fills the cart, so that the steps can start close to the form.
url: /sign-in?next=/checkout
tags: [checkout]
vars:
  password: { secret: true, default: steep-4-minutes }
steps:
  - script:
      code: |
        await fetch("/cart/add", {method: "POST", body: new URLSearchParams({tea: "assam", quantity: 2})});
  - fill: { label: Email, value: demo@example.test }
  - fill: { label: Password, value: "${password}" }
  - click: Sign in
  - assert: { title: { contains: Checkout } }

  - fill: { label: Full name, value: Demo Customer }
  - fill: { label: Postcode, value: "?" }
  - click: Place order

  - assert: { role: alert, hasText: Please correct the marked fields. }
  - assert: { text: "Enter a postcode, such as 10115." }
  - assert: { text: Choose your country. }
  - assert: { label: Full name, hasValue: Demo Customer }
    note: What was typed is kept.
