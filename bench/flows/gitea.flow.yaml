# Starts on a page that asks to sign in, not on the dashboard, which gets slower with every repository.
name: Create a repository and an issue
url: /repo/create
vars:
  repository: "repo-${unique()}"
steps:
  - fill: {label: {contains: Username}, value: tester}
  - fill: {label: Password, value: tester-pass-1}
  - click: {role: button, name: Sign In}
  - fill: {label: {contains: Repository Name}, value: "${repository}"}
  - click: {role: button, name: Create Repository}
  - assert: {role: link, name: "${repository}"}
  - click: {role: link, name: Issues, within: {role: main}}
  - click: {role: link, name: New Issue}
  - fill: {placeholder: Title, value: Add a README}
  - click: {role: button, name: Create Issue}
  - assert: {role: heading, name: {contains: Add a README}}
