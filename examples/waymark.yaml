# Flows for a Gitea that you can spare. They need an administrator's name and password, and a password for a second user:
#
#   waymark secret set password
#   waymark secret set reviewerPassword
#   waymark run --var user=NAME
baseUrl: http://127.0.0.1:3000
timeout: 15s
browserArgs:
  # The browser reaches this machine only.
  - "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
