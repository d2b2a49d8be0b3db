name: Sign in and out
description: A wrong password is refused, and the right one is accepted.
url: /sign-in
tags: [smoke, account]
vars:
  email: demo@example.test
  password: { secret: true, default: steep-4-minutes }
steps:
  - fill: { label: Email, value: "${email}" }
  - fill: { label: Password, value: not-the-password }
  - click: Sign in
  - assert: { role: alert, hasText: Wrong email or password. }

  - fill: { label: Password, value: "${password}" }
  - key: Enter
  - assert: { url: /shop }
  - assert: { text: "Signed in as ${email}" }

  - click: Sign out
  - assert: { role: link, name: Sign in }
