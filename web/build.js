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

await build({
  entryPoints: ["page/inspector.ts", "page/probe.ts"],
  outdir,
  bundle: true,
  minify: true,
  format: "iife",
  target: "chrome120",
  legalComments: "none",
  plugins: [onlyIvyaRoles],
});

// Its licence asks that it be shipped unmodified.
await copyFile("node_modules/axe-core/axe.min.js", `${outdir}/axe.min.js`);
