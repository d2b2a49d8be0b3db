import { expect, test } from "@playwright/test";
import { copies } from "./support";

for (const title of copies("Answer a ticket in a tab")) {
  test(title, async ({ page }) => {
    await page.goto("/inbox.html");
    await page.getByLabel("Note").fill("Ask about the export");
    const opened = page.waitForEvent("popup");
    await page.getByRole("link", { name: "Export is empty" }).click();
    const tab = await opened;
    await expect(tab.getByRole("heading", { name: "Export is empty" })).toBeVisible();
    await tab.getByLabel("Reply").fill("Fixed in the next release");
    await tab.getByRole("button", { name: "Send" }).click();
    await expect(tab.getByRole("listitem")).toHaveText("Fixed in the next release");
    await tab.close();
    await expect(page.getByLabel("Note")).toHaveValue("Ask about the export");
  });
}
