name: Sign in as the reviewer
url: /user/login
vars:
  user: {required: true}
  password: {secret: true}
  reviewerPassword: {secret: true}
steps:
  # The account is kept from run to run, so 422, "it exists", is as good as 201.
  - http:
      url: /api/v1/admin/users
      headers: {Authorization: "Basic ${toBase64(user + ':' + password)}"}
      json: {username: reviewer, email: reviewer@example.test, password: "${reviewerPassword}", must_change_password: false}
      status: [201, 422]
  - executeFlow: {flow: _sign-in.flow.yaml, args: {user: reviewer, password: "${reviewerPassword}"}}
