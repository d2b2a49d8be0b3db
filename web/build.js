// Builds the scripts that the binary embeds.

import { copyFile, readFile } from "node:fs/promises";
import { build } from "esbuild";

const outdir = "../internal/chromium/bundle";

/**
 * The inspector is parsed in every document. ivya's role functions read one setting from its main class, which would
 * bring in its whole selector engine, so the setting is written in place and the rest is shaken out.
 */
const onlyIvyaRoles = {
  name: "only-ivya-roles",
  setup({ onLoad }) {
    onLoad({ filter: /ivya[\\/]dist[\\/]src-.*\.js$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      return {
        contents: source
          .replaceAll("Ivya.options.browser", '"chromium"')
          .replace(/^_defineProperty\(Ivya,[^;]*;/gm, ""),
      };
    });
  },
};

const common = { bundle: true, minify: true, format: "iife", legalComments: "none" };

await build({
  ...common,
  entryPoints: ["page/inspector.ts", "page/probe.ts", { in: "page/record/recorder.ts", out: "recorder" }],
  outdir,
  target: "chrome120",
  plugins: [onlyIvyaRoles],
});

// Its licence asks that it be shipped unmodified.
await copyFile("node_modules/axe-core/axe.min.js", `${outdir}/axe.min.js`);

// A report is opened in whatever browser its reader has. These are the first with light-dark().
await build({
  ...common,
  entryPoints: [
    { in: "viewer/report/main.tsx", out: "viewer" },
    { in: "viewer/styles/index.css", out: "viewer" },
    { in: "viewer/map/main.tsx", out: "map" },
    { in: "viewer/styles/map.css", out: "map" },
  ],
  outdir: "../internal/report/bundle",
  target: ["chrome123", "firefox120", "safari17.5"],
});
