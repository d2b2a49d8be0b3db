import { expect, test } from "@playwright/test";
import { copies, unique } from "./support";

for (const title of copies("Write and delete a note")) {
  test(title, async ({ page }) => {
    const note = `Note ${unique()}`;
    await page.goto("/");
    await page.getByRole("button", { name: "new tiddler" }).click();
    await page.locator("input.tc-titlebar").fill(note);
    await page.frameLocator("iframe.tc-edit-texteditor-body").getByRole("textbox").fill("! Agenda");
    await page.getByRole("button", { name: "Confirm changes to this tiddler" }).click();
    await expect(page.getByRole("heading", { name: note })).toBeVisible();
    const tiddler = page.getByRole("article").filter({ hasText: note });
    await expect(page.getByRole("heading", { name: "Agenda" })).toBeVisible();
    await tiddler.getByRole("button", { name: "Edit this tiddler" }).click();
    const editor = page.getByRole("region").filter({ hasText: `Draft of '${note}'` });
    page.once("dialog", (dialog) => dialog.accept());
    await editor.getByRole("button", { name: "Delete this tiddler" }).click();
    await expect(page.getByRole("link", { name: note })).toHaveCount(0);
    await page.getByRole("button", { name: "control panel" }).click();
    await expect(page.getByRole("tab", { name: "Appearance" })).toBeVisible();
  });
}
