name: Report a bug and get an answer
setup: _sign-in.flow.yaml
sessions:
  reviewer: {setup: _reviewer.flow.yaml}
url: /repo/create
vars:
  user: {required: true}
  password: {secret: true}
  repository: "example-${unique()}"   # so that runs never collide
steps:
  - group: Create a repository
    do:
      - fill: {label: {contains: Repository Name}, value: "${repository}"}
      # Gitea does not tie this label to its dropdown, so the field around both says which is meant.
      - select: {role: combobox, within: {css: .field, text: {contains: Issue Labels}}, option: Default}
      - click: {role: button, name: Create Repository}
      - assert: {role: link, name: "${repository}"}

  - group: Open an issue
    do:
      - click: {role: link, name: Issues, within: {role: main}}
      - click: {role: link, name: New Issue}
      - fill: {placeholder: Title, value: The export is empty}
      - fill: {label: Leave a comment, value: The log is attached.}
      - upload: {text: {contains: Drop files}, files: export.log}
      - wait: {request: {url: "*/issues/attachments", status: 200}}
      - click: {text: Labels, within: {css: form}}
      - click: bug
      - click: {placeholder: Title}   # closes the menu
      - click: {role: button, name: Create Issue}
      - assert: {role: heading, name: {contains: The export is empty}}
      - assert: {css: .list.labels-list, hasText: bug}
      - assert: {role: link, name: {contains: export.log}}

  - group: The reviewer answers
    session: reviewer   # a browser context of its own
    do:
      - navigate: /${user}/${repository}/issues/1
      - fill: {label: Leave a comment, value: I can reproduce it.}
      - click: {role: button, name: Comment}
      - assert: {role: paragraph, text: I can reproduce it.}

  - navigate: reload
  - assert: {text: I can reproduce it., within: {css: .comment, text: {contains: reviewer commented}}}
finally:
  # This runs after a failure too, when there may be no repository yet.
  - http:
      method: DELETE
      url: /api/v1/repos/${user}/${repository}
      headers: {Authorization: "Basic ${toBase64(user + ':' + password)}"}
      status: [204, 404]
