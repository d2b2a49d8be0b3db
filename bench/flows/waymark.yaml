# Playwright gets the same argument and viewport, in ../playwright.config.ts.
browserArgs:
  - "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
use:
  viewport: {width: 1280, height: 720}
