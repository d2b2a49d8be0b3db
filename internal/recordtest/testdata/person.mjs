// Plays a person with Playwright, using only input that the browser marks as trusted.
// Each line of input is {address, folder, code}, and gets a line with {value} or {error}. The code is the body of an
// async function that sees the members of `person` as variables. Assigning to `page` turns to another tab.
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

const { chromium } = createRequire(new URL("../../../bench/", import.meta.url))("@playwright/test");
const AsyncFunction = (async () => {}).constructor;

async function sitDown(address, folder) {
  const browser = await chromium.connectOverCDP(address, { timeout: 20_000 });
  const [context] = browser.contexts();
  context.setDefaultTimeout(10_000);
  const answers = [];
  context.on("dialog", (dialog) => {
    const answer = answers.shift() ?? true;
    const answering = answer === false ? dialog.dismiss() : dialog.accept(answer === true ? undefined : answer);
    answering.catch((error) => console.error(`could not answer a dialog: ${error.message}`));
  });

  const find = (target) => (typeof target === "string" ? person.page.locator(target) : target);
  const point = async (target, x = 0.5, y = 0.5) => {
    await find(target).scrollIntoViewIfNeeded();
    const box = await find(target).boundingBox();
    return [Math.round(box.x + box.width * x), Math.round(box.y + box.height * y)];
  };
  const withSession = async (use) => {
    const session = await context.newCDPSession(person.page);
    await use(session);
    await session.detach();
  };
  const person = {
    address,
    browser,
    context,
    page: context.pages()[0] ?? (await context.waitForEvent("page")),
    point,
    role: (role, name) => person.page.getByRole(role, { name, exact: true }),
    click: (target, options) => find(target).click(options),
    dblclick: (target) => find(target).dblclick(),
    hover: (target) => find(target).hover(),
    see: (target) => find(target).first().waitFor(),
    until: (condition) => person.page.waitForFunction(condition),
    type: (text) => person.page.keyboard.type(text),
    // Scripts the next dialog: true accepts, false dismisses, and a text answers a prompt.
    answer: (reply) => answers.push(reply),
    async press(...keys) {
      for (const key of keys) await person.page.keyboard.press(key);
    },
    // Clicks a field and types, over what it held.
    async write(target, text) {
      await person.click(target);
      if (await find(target).evaluate((field) => field.value ?? field.textContent)) await person.press("Control+A");
      await person.type(text);
    },
    // Holds the button down along points or elements.
    async drag(...stops) {
      const { mouse } = person.page;
      for (const [index, stop] of stops.entries()) {
        await mouse.move(...(Array.isArray(stop) ? stop : await point(stop)), { steps: index ? 6 : 1 });
        if (index === 0) await mouse.down();
      }
      await mouse.up();
    },
    // Returns the tab that a click opens.
    async opens(target) {
      const [tab] = await Promise.all([context.waitForEvent("page"), person.click(target)]);
      await tab.waitForLoadState();
      return tab;
    },
    async turnTo(tab) {
      person.page = tab;
      await tab.bringToFront();
    },
    // Pastes what was copied in another program.
    async paste(text) {
      await context.grantPermissions(["clipboard-read", "clipboard-write"]);
      await person.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await person.press("Control+V");
    },
    // Goes through an input method's candidates, and accepts the last with Enter.
    compose: (...candidates) =>
      withSession(async (session) => {
        const key = (type, code) =>
          session.send("Input.dispatchKeyEvent", { type, key: code, code, windowsVirtualKeyCode: 229 });
        for (const text of candidates) {
          await key("rawKeyDown", "Process");
          await session.send("Input.imeSetComposition", {
            text,
            selectionStart: text.length,
            selectionEnd: text.length,
          });
        }
        await key("rawKeyDown", "Enter");
        await session.send("Input.insertText", { text: candidates.at(-1) });
        await key("keyUp", "Enter");
      }),
    // Clicks and picks files. Over CDP, Playwright's own setFiles forges the events.
    choose: (target, ...names) =>
      withSession(async (session) => {
        await session.send("Page.enable");
        await session.send("Page.setInterceptFileChooserDialog", { enabled: true });
        const opened = new Promise((resolve) => session.once("Page.fileChooserOpened", resolve));
        await person.click(target);
        const { backendNodeId } = await opened;
        await session.send("DOM.setFileInputFiles", { backendNodeId, files: names.map((name) => join(folder, name)) });
      }),
  };
  return person;
}

let person;
createInterface({ input: process.stdin })
  .on("close", () => process.exit())
  .on("line", async (line) => {
    const { address, folder, code } = JSON.parse(line);
    try {
      if (person?.address !== address) person = await sitDown(address, folder);
      const value = await new AsyncFunction("person", `with (person) {\n${code}\n}`)(person);
      console.log(JSON.stringify({ value: String(value ?? "") }));
    } catch (error) {
      console.log(JSON.stringify({ error: error.message }));
    }
  });
