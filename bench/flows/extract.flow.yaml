# The locators are CSS, since a careful user of Playwright avoids roles on so large a page.
name: Save a table of 10,000 rows
url: /orders.html
vars:
  output: {required: true}
steps:
  - assert: {css: "[role=status]", hasText: 60 orders}
  - select: {css: "#count", option: "10000"}
  - assert: {css: "[role=status]", hasText: 10000 orders}
  - extract: {css: table, table: true, saveAs: orders, to: "${output}/orders-${unique()}.csv"}
  - assert: {expr: 'len(orders) == 10000 && last(orders).Order == "A-10000"'}
