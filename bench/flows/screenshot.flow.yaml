name: Take pictures of a report
url: /orders.html
vars:
  output: {required: true}
  name: "${unique()}"
steps:
  - assert: {role: status, hasText: 60 orders}
  - screenshot: {path: "${output}/${name}-page.png"}
  - assert: {role: figure, name: Orders by tea}
  - screenshot: {role: figure, name: Orders by tea, path: "${output}/${name}-chart.png"}
  - assert: {text: A-60}
  - screenshot: {fullPage: true, path: "${output}/${name}-full.png"}
