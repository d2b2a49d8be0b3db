import { expect, test } from "@playwright/test";
import { copies, file } from "./support";

for (const title of copies("Send a claim with its documents")) {
  test(title, async ({ page }) => {
    await page.goto("/claim.html");
    await page.getByLabel("Purpose").fill("Workshop");
    await page.getByLabel("Receipt").setInputFiles(file("receipt.txt"));
    await expect(page.getByRole("listitem")).toHaveText("receipt.txt");
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "Add documents" }).click(),
    ]);
    await chooser.setFiles([file("agenda.txt"), file("approval.txt")]);
    await expect(page.getByRole("listitem")).toHaveCount(3);
    await page.getByRole("button", { name: "Send" }).click();
    await expect(page.getByRole("status")).toHaveText("Received 3 files");
  });
}
