import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "specs",
  fullyParallel: true,
  use: {
    baseURL: process.env.BENCH_BASE_URL,
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      executablePath: process.env.WAYMARK_BROWSER,
      // Waymark gets the same argument, in flows/waymark.yaml.
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
    },
  },
});
