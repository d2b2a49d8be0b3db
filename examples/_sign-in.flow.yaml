# A name that begins with _ is not run by itself. As a setup, this runs once, and its cookies start the other flows.
name: Sign in
url: /user/login
vars:
  user: {required: true, description: An administrator's name}
  password: {secret: true}
steps:
  - fill: {label: {contains: Username}, value: "${user}"}
  - fill: {label: Password, value: "${password}"}
  - click: {role: button, name: Sign In}
  - assert: {title: {contains: Dashboard}}
