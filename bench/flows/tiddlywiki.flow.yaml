# Deletes its note, so that the wiki does not grow from one run to the next.
name: Write and delete a note
url: /
vars:
  note: "Note ${unique()}"
steps:
  - click: {role: button, name: new tiddler}
  - fill: {css: input.tc-titlebar, value: "${note}"}
  - fill: {role: textbox, frame: {css: iframe.tc-edit-texteditor-body}, value: "! Agenda"}
  - click: {role: button, name: Confirm changes to this tiddler}
  - assert: {role: heading, name: "${note}"}
  - assert: {role: heading, name: Agenda}
  - click: {role: button, name: Edit this tiddler, within: {role: article, text: {contains: "${note}"}}}
  - click: {role: button, name: Delete this tiddler, within: {role: region, text: {contains: "Draft of '${note}'"}}}
    dialog: accept
  - assert: {role: link, name: {contains: "${note}"}, hasCount: 0}
  - click: {role: button, name: control panel}
  - assert: {role: tab, name: Appearance}
