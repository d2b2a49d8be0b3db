name: Try an API operation
url: /local.html
steps:
  - assert: {role: heading, name: {contains: Swagger Petstore}}
  - click: {role: button, name: Authorize}
  - fill: {label: "Value:", value: special-key}
  - click: {role: button, name: Apply credentials}
  - click: {role: button, name: Close, nth: 1}
  - click: {role: button, name: {contains: Find pet by ID}}
  - click: {role: button, name: Try it out}
  - fill: {placeholder: petId, value: "7"}
  - click: {role: button, name: Execute}
  - assert: {css: .curl-command, hasText: {contains: "api_key: special-key"}}
  - assert: {css: .request-url, hasText: {contains: /v2/pet/7}}
