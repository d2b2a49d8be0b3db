name: Send a claim with its documents
url: /claim.html
steps:
  - fill: {label: Purpose, value: Workshop}
  - upload: {label: Receipt, files: files/receipt.txt}
  - assert: {role: listitem, hasText: receipt.txt}
  - upload: {role: button, name: Add documents, files: [files/agenda.txt, files/approval.txt]}
  - assert: {role: listitem, hasCount: 3}
  - click: {role: button, name: Send}
  - assert: {role: status, hasText: Received 3 files}
