name: Scrape the list of users
setup: _sign-in.flow.yaml
vars:
  user: {required: true}
  password: {secret: true}
  prefix: "sample-${lower(unique())}"
  accounts: 55   # Gitea shows 50 to a page
steps:
  - foreach: "${1..accounts}"
    as: n
    do:
      - http:
          url: /api/v1/admin/users
          headers: {Authorization: "Basic ${toBase64(user + ':' + password)}"}
          json: {username: "${prefix}-${n}", email: "${prefix}-${n}@example.test", password: "${unique()}"}

  - navigate: /-/admin/users?q=${prefix}&sort=oldest
  - while: "true"
    do:
      # The file gathers the rows of every page, under the table's own headers.
      - extract: {role: table, table: true, to: users.csv}
      - break: {css: .pagination .disabled, text: Next}
      - click: {text: Next, within: {css: .pagination}}
finally:
  - foreach: "${1..accounts}"
    as: n
    do:
      - http:
          method: DELETE
          url: /api/v1/admin/users/${prefix}-${n}
          headers: {Authorization: "Basic ${toBase64(user + ':' + password)}"}
          status: [204, 404]
